/** A product's custom values after a change, which names only some of them. Null or '' removes one. */
export function mergeValues(
  current: Record<string, string> | undefined,
  changes: Record<string, string | number | null> | undefined,
): Record<string, string> {
  const entries = Object.entries({ ...current, ...changes }).map(
    ([name, value]) => [name, String(value ?? '').trim()] as const,
  );
  return Object.fromEntries(entries.filter(([, value]) => value !== ''));
}

/** A field may be called `constructor`, which every plain object seems to have. */
export function fieldValue(
  values: Record<string, string> | undefined,
  name: string,
): string | undefined {
  return values && Object.hasOwn(values, name) ? values[name] : undefined;
}
