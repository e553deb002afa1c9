import { groupBy } from '../collections.ts';
import type { Attributes, Issue, LiveProperties } from '../wire/remote-properties.ts';
import type { Field, ListField, Range, RecordField, ValueField } from './fields.ts';
import { entriesIn, isRecord, isSame, partOf, textOf } from './values.ts';

export const VARIES = 'It sets the variations apart, so it is changed on the channel.';

/**
 * What is wrong with tidied edits, by the rules that hold for each property alone. Rules between
 * properties are the channel's to check.
 */
export function checkEdits(
  fields: ReadonlyMap<string, Field>,
  { attributes, varying }: Pick<LiveProperties, 'attributes' | 'varying'>,
  edits: Attributes,
): Issue[] {
  return Object.entries(edits).flatMap(([name, value]) => {
    const field = fields.get(name);
    if (!field) return [fault(name, 'This type of listing has no such property.')];
    if (varying.includes(name)) return [fault(name, VARIES)];
    return check(field, name, value ?? undefined, partOf(attributes, name));
  });
}

function fault(field: string, message: string): Issue {
  return { severity: 'error', field, message };
}

function check(field: Field, path: string, value: unknown, live: unknown): Issue[] {
  // What the channel already holds stands, even if today's rules would refuse it.
  if (value !== undefined && isSame(value, live)) return [];
  if (field.readOnly && !isSame(value, live))
    return [fault(path, 'The channel does not let this be changed.')];
  if (value === undefined) return field.required ? [fault(path, 'This field is required.')] : [];
  if (field.kind === 'list') return checkList(field, path, value, live);
  if (field.kind === 'record') return checkRecord(field, path, value, live);
  const problem = problemWith(field, value);
  return problem === undefined ? [] : [fault(path, problem)];
}

function checkList(field: ListField, path: string, value: unknown, live: unknown): Issue[] {
  if (!Array.isArray(value)) return [fault(path, 'Give a list.')];
  const sets = groupBy(value, (entry) =>
    JSON.stringify(field.selectors.map((name) => partOf(entry, name))),
  );
  const miscount = [...sets.values()]
    .map(({ length }) => outside(length, field.range))
    .find(Boolean);
  if (miscount) return [fault(path, `Give ${miscount}.`)];
  return value.flatMap((entry, index) =>
    entriesIn(live).some((each) => isSame(each, entry))
      ? []
      : check(field.item, `${path}.${index}`, entry, entriesIn(live)[index]),
  );
}

function checkRecord(field: RecordField, path: string, value: unknown, live: unknown): Issue[] {
  if (!isRecord(value)) return [fault(path, 'Give its parts by name.')];
  return [...field.parts].flatMap(([name, part]) =>
    check(part, `${path}.${name}`, partOf(value, name), partOf(live, name)),
  );
}

function problemWith(field: ValueField, value: unknown): string | undefined {
  if (!field.isOpen && !field.options.some((option) => option.value === textOf(value)))
    return 'Choose one of the options.';
  if (field.kind === 'boolean') return typeof value === 'boolean' ? undefined : 'Choose yes or no.';
  if (field.kind === 'text')
    return typeof value === 'string' ? problemWithText(field, value) : 'Give text.';

  if (typeof value !== 'number') return 'Give a number.';
  if (field.kind === 'integer' && !Number.isInteger(value)) return 'Give a whole number.';
  const bound = outside(value, field.range);
  return bound && `Give ${bound}.`;
}

function problemWithText({ range, bytes, pattern }: ValueField, text: string): string | undefined {
  if (!text.isWellFormed() || /[^\P{Cc}\t\r\n]/u.test(text))
    return 'Remove the hidden control character.';
  const length = outside(Array.from(text).length, range);
  if (length) return `Use ${length} characters.`;
  const size = outside(new TextEncoder().encode(text).length, bytes);
  if (size) return `Use ${size} bytes. An accented letter or a symbol takes two or more.`;
  return pattern === undefined || matches(pattern, text)
    ? undefined
    : 'The channel does not take text of this form.';
}

function outside(figure: number, { min = -Infinity, max = Infinity }: Range): string | undefined {
  if (figure > max) return `at most ${max}`;
  return figure < min ? `at least ${min}` : undefined;
}

/** A pattern in another language's dialect is left to the channel. */
function matches(pattern: string, text: string): boolean {
  try {
    return new RegExp(pattern, 'u').test(text);
  } catch {
    return true;
  }
}
