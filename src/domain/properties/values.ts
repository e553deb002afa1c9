import type { Attributes } from '../wire/remote-properties.ts';
import { labelFrom, type Field } from './fields.ts';

export function isRecord(value: unknown): value is Record<string, unknown> {
  return typeof value === 'object' && value !== null && !Array.isArray(value);
}

export function entriesIn(value: unknown): unknown[] {
  return Array.isArray(value) ? value : [];
}

export function partOf(value: unknown, name: string): unknown {
  return isRecord(value) && Object.hasOwn(value, name) ? value[name] : undefined;
}

export function textOf(value: unknown): string {
  return ['string', 'number', 'boolean'].includes(typeof value) ? String(value) : '';
}

/** Whether `live` has all that `wanted` has. A channel may add parts of its own. */
export function shows(live: unknown, wanted: unknown): boolean {
  if (Array.isArray(wanted)) {
    const entries = entriesIn(live);
    return (
      entries.length === wanted.length && wanted.every((each, index) => shows(entries[index], each))
    );
  }
  if (!isRecord(wanted)) return (live ?? null) === (wanted ?? null);
  return Object.entries(wanted).every(([name, part]) => shows(partOf(live, name), part));
}

export function isSame(a: unknown, b: unknown): boolean {
  return shows(a, b) && shows(b, a);
}

/** The edits that differ from what the channel has. */
export function changesTo(live: Attributes, edits: Attributes): Attributes {
  return Object.fromEntries(
    Object.entries(edits).filter(([name, value]) => !isSame(partOf(live, name), value)),
  );
}

/** Edits as a channel takes them: without blanks, and with numbers as numbers. One left empty is null. */
export function tidyEdits(fields: ReadonlyMap<string, Field>, edits: Attributes): Attributes {
  return Object.fromEntries(
    Object.entries(edits).map(([name, value]) => [name, tidy(fields.get(name), value) ?? null]),
  );
}

/** Undefined if nothing is filled in. What has no field, or does not fit it, passes unchanged. */
function tidy(field: Field | undefined, value: unknown): unknown {
  if (value === null || (typeof value === 'string' && value.trim() === '')) return undefined;

  if (field?.kind === 'list' && Array.isArray(value)) {
    const entries = value
      .map((each) => tidy(field.item, each))
      .filter((each) => each !== undefined);
    return entries.length > 0 ? entries : undefined;
  }
  if (field?.kind === 'record' && isRecord(value)) {
    const parts = Object.entries(value)
      .map(([name, part]) => [name, tidy(field.parts.get(name), part)] as const)
      .filter(([, part]) => part !== undefined);
    const isFilled = parts.some(([name]) => !Object.hasOwn(field.fixed, name));
    return isFilled ? { ...field.fixed, ...Object.fromEntries(parts) } : undefined;
  }
  if (typeof value !== 'string') return value;
  if (field?.kind === 'boolean' && /^(true|false)$/.test(value)) return value === 'true';
  const isNumeric = field?.kind === 'number' || field?.kind === 'integer';
  return isNumeric && /^-?(\d+\.?\d*|\.\d+)$/.test(value.trim()) ? Number(value) : value;
}

/** A value in words, a line for each entry. */
export function linesOf(field: Field | undefined, value: unknown): string[] {
  if (Array.isArray(value))
    return value.flatMap((each) => linesOf(field?.kind === 'list' ? field.item : undefined, each));

  if (isRecord(value)) {
    const known = field?.kind === 'record' ? field : undefined;
    const parts = Object.entries(value)
      .filter(([name]) => !known || known.parts.has(name))
      .map(([name, part]) => {
        const own = known?.parts.get(name);
        const text = linesOf(own, part).join(', ');
        // "12 Ounces" needs no labels, but "Length: 4 Inches" does.
        const isNested =
          typeof part === 'object' && (isRecord(part) || isRecord(entriesIn(part)[0]));
        return isNested ? `${own?.label ?? labelFrom(name)}: ${text};` : text;
      });
    return [parts.join(' ').replace(/;$/, '')];
  }

  const text = textOf(value);
  const options = field && 'options' in field ? field.options : [];
  return text === '' ? [] : [options.find((option) => option.value === text)?.label ?? text];
}
