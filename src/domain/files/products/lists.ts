import { z } from 'zod';

// Several values in one cell. Where a value holds a separator, the cell is JSON instead.

const jsonList = z.array(z.string());
const jsonPairs = z.record(z.string(), z.string());

function asJson<Value>(cell: string, schema: z.ZodType<Value>): Value | undefined {
  if (!/^[[{]"/.test(cell)) return undefined;
  try {
    return schema.safeParse(JSON.parse(cell)).data;
  } catch {
    return undefined;
  }
}

export function writeList(values: readonly string[]): string {
  return values.some((value) => /[,;]|^[[{'=]/.test(value))
    ? JSON.stringify(values)
    : values.join(', ');
}

export function readList(cell: string): string[] {
  if (!/[,;[]/.test(cell)) return [cell];
  const values = asJson(cell, jsonList) ?? cell.split(/[,;]/).map((value) => value.trim());
  return [...new Set(values.filter((value) => value !== ''))];
}

/** "Size: M; Colour: Red". */
export function writePairs(pairs: Record<string, string>): string {
  const entries = Object.entries(pairs);
  const isPlain = entries.every(([name, value]) => !/[:=;|{[]/.test(name) && !/[;|]/.test(value));
  return isPlain
    ? entries.map(([name, value]) => `${name}: ${value}`).join('; ')
    : JSON.stringify(pairs);
}

/** Undefined if some part has no name. */
export function readPairs(cell: string): Record<string, string> | undefined {
  const json = asJson(cell, jsonPairs);
  if (json) return json;
  const parts = cell
    .split(/[;|]/)
    .filter((part) => part.trim() !== '')
    .map((part) => /^([^:=]+)[:=](.*)$/s.exec(part.trim()));
  if (parts.includes(null)) return undefined;
  return Object.fromEntries(
    parts.map((part) => [part?.[1]?.trim() ?? '', part?.[2]?.trim() ?? '']),
  );
}
