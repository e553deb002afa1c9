import { decodeHTML } from 'entities';
import { z } from 'zod';
import { storableText } from '../../domain/text.ts';
import { requiredText } from '../../domain/wire/scalars.ts';

export const identifier = requiredText(200);
export const currencyCode = z.string().regex(/^[A-Z]{3}$/);

/** A setting that goes into a header. */
export const headerSafe = requiredText(2000).regex(
  /^[!-~]*$/,
  'Use plain letters, digits and signs, without spaces.',
);

/** A setting of the `switch` kind. */
export const switchSetting = z
  .literal('1', 'Give "1" for on, or leave it empty.')
  .optional()
  .transform((value) => value === '1');

/** Platforms write "nothing" as null, as an empty string or by leaving the field out. */
export function optional<Schema extends z.ZodType>(
  schema: Schema,
): z.ZodOptional<z.ZodType<z.output<Schema> | undefined, z.input<Schema> | null | undefined>> {
  const blankToUndefined = (value: unknown): unknown =>
    value === null || value === '' ? undefined : value;
  const blankable = z.preprocess(blankToUndefined, schema.optional());
  return (
    blankable as z.ZodType<z.output<Schema> | undefined, z.input<Schema> | null | undefined>
  ).optional();
}

type Prose = z.ZodOptional<z.ZodType<string | undefined, string | null | undefined>>;

/** Text that is only shown is cut to length, because an order must not be lost over a long title. */
export function prose(maxLength: number, decode = (text: string): string => text): Prose {
  return optional(
    z.string().transform((text) => storableText(decode(text), maxLength) || undefined),
  );
}

/** For the platforms that send such text with HTML entities in it. */
export function entityProse(maxLength: number): Prose {
  return prose(maxLength, decodeHTML);
}

export function fullName(first: string | undefined, last: string | undefined): string | undefined {
  return storableText(`${first ?? ''} ${last ?? ''}`, 200) || undefined;
}
