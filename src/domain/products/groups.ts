import { skuKey } from './sku.ts';

export const MAX_VARIANTS = 2000;

const SEPARATOR = /[\s\-_./,:(]/;

export function groupSku(pattern: string, baseSku: string): string {
  return pattern.split('{base_sku}').join(baseSku);
}

/** The reverse of `groupSku`. A SKU that does not follow the pattern is its own base. */
export function baseSkuIn(pattern: string, sku: string): string {
  const [before = '', ...others] = pattern.split('{base_sku}');
  const length = (sku.length - groupSku(pattern, '').length) / others.length;
  const base = sku.slice(before.length, before.length + length);
  return base !== '' && skuKey(groupSku(pattern, base)) === skuKey(sku) ? base : sku;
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
