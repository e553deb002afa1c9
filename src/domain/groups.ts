export const MAX_VARIANTS = 2000;

const SEPARATOR = /[\s\-_./,:(]/;

export function groupSku(pattern: string, baseSku: string): string {
  return pattern.split('{base_sku}').join(baseSku);
}

/** What these SKUs or titles begin with, cut back to a whole part: TEE-RED-S and TEE-ROSE-M give TEE. */
export function commonStem([first = '', ...others]: readonly string[]): string {
  let length = first.length;
  for (const other of others) while (!other.startsWith(first.slice(0, length))) length -= 1;

  const endsPart = (at: number): boolean =>
    [first, ...others].every((text) => SEPARATOR.test(text[at] ?? ' '));
  let cut = length;
  while (cut > 0 && !endsPart(cut)) cut -= 1;
  let end = cut || length;
  while (end > 0 && SEPARATOR.test(first[end - 1] ?? '')) end -= 1;
  return first.slice(0, end);
}
