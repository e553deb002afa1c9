import { z } from 'zod';
import { decimalText } from '../wire/config.ts';

const FORMATS = {
  text: z.string(),
  number: decimalText,
  date: z.iso.date('Give a date such as 2026-03-01.'),
  checkbox: z.enum(['0', '1'], 'Give 1 for yes or 0 for no.'),
};

/** Why a value does not fit a custom field. One without a type is a calculator field, and holds a number. */
export function problemWithValue(
  field: { form_id: string; type?: keyof typeof FORMATS },
  value: string,
): string | undefined {
  return FORMATS[field.type ?? 'number'].safeParse(value).error?.issues[0]?.message;
}
