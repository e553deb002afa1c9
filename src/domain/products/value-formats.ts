import { isDay } from '../days.ts';

// Without zod, because screens use this and their content policy forbids what zod tries at its start.

export const DECIMAL_TEXT = /^-?(\d{1,12}(\.\d{1,12})?|\.\d{1,12})$/;
export const NOT_DECIMAL = 'Give a number such as 1.35.';

const PROBLEMS = {
  text: () => undefined,
  number: (value) => (DECIMAL_TEXT.test(value.trim()) ? undefined : NOT_DECIMAL),
  date: (value) => (isDay(value) ? undefined : 'Give a date such as 2026-03-01.'),
  checkbox: (value) => (['0', '1'].includes(value) ? undefined : 'Give 1 for yes or 0 for no.'),
} satisfies Record<string, (value: string) => string | undefined>;

/** Why a value does not fit a custom field. One without a type is a calculator field, and holds a number. */
export function problemWithValue(
  field: { form_id: string; type?: keyof typeof PROBLEMS },
  value: string,
): string | undefined {
  return PROBLEMS[field.type ?? 'number'](value);
}
