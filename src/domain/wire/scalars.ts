import { z } from 'zod';
import { unique } from '../collections.ts';
import { parseMoney, type Mills } from '../money.ts';
import { ORDER_STATUSES } from '../orders/status.ts';
import { invalidFields, type FieldErrors } from '../refusal.ts';

export const MAX_UNITS = 1_000_000_000;
/** Without this, the answer to a body of junk could be many times its size. */
const MAX_FAULTY_FIELDS = 1000;

export const id = z.int().positive();
/** An id in a path or query string. */
export const idText = z.coerce.number().pipe(id);
export const idParams = z.object({ id: idText });
/** Ids joined by commas. */
export function idsOf(thing: string): z.ZodType<number[], string | number> {
  return z
    .union([z.string(), z.int()])
    .transform((list) => unique(String(list).split(',').map(Number)))
    .pipe(
      z
        .array(z.int(`Give ${thing} ids joined by commas.`).positive())
        .max(1000, 'Name at most 1000 ids.'),
    );
}
export const idList = idsOf('order');
export const units = z.int().min(-MAX_UNITS).max(MAX_UNITS);
export const count = z.int().min(0).max(MAX_UNITS);
export const orderStatus = z.literal(ORDER_STATUSES);

/** Trimmed text that both databases store unchanged: PostgreSQL cannot hold a NUL. */
export function text(maxLength: number): z.ZodString {
  return z
    .string()
    .trim()
    .max(maxLength, `Use at most ${maxLength} characters.`)
    .refine(
      (value) => !value.includes('\0') && value.isWellFormed(),
      'Remove the hidden control character.',
    );
}

export function requiredText(maxLength: number): z.ZodString {
  return text(maxLength).min(1, 'This cannot be empty.');
}

export const day = z.iso
  .date('Give a date such as 2026-03-01.')
  .refine((value) => /^[12]/.test(value), 'Give a year between 1000 and 2999.');

export const instant = z.iso
  .datetime({ offset: true, error: 'Give a date and time such as 2026-03-01T14:30:00Z.' })
  .transform((value) => new Date(value).toISOString())
  .refine((value) => /^[12]/.test(value), 'Give a year between 1000 and 2999.');

const MONEY_HELP = 'Give an amount from 0 to 1000000000, such as 12.50.';

export function money(decimals: 2 | 3): z.ZodType<Mills, string | number> {
  return z.union([z.string().max(40), z.number()], MONEY_HELP).transform((value, context) => {
    const amount = parseMoney(value, decimals);
    if (amount !== null && amount >= 0) return amount;
    context.addIssue({ code: 'custom', message: MONEY_HELP });
    return z.NEVER;
  });
}

/** An amount as the server writes it. */
export const amount = z.string().describe('A decimal amount of the main currency unit');

/** Parses input, or refuses it with a message under each faulty field's dotted path. */
export function parseInput<Schema extends z.ZodType>(
  schema: Schema,
  input: unknown,
  wholeName = 'body',
): z.output<Schema> {
  const result = schema.safeParse(input, {
    error: (issue) => (issue.input === undefined ? 'This field is required.' : undefined),
  });
  if (result.success) return result.data;

  const errors = new Map<string, string[]>();
  const report = (path: readonly PropertyKey[], message: string): void => {
    if (errors.size >= MAX_FAULTY_FIELDS) return;
    const field = path.map(String).join('.') || wholeName;
    errors.set(field, [...(errors.get(field) ?? []), message]);
  };
  for (const issue of result.error.issues) {
    if (issue.code !== 'unrecognized_keys') report(issue.path, issue.message);
    else for (const key of issue.keys) report([...issue.path, key], 'There is no such field.');
  }
  throw invalidFields(Object.fromEntries(errors) satisfies FieldErrors);
}

export const email = text(254).pipe(z.email('Give an e-mail address such as name@example.com.'));
