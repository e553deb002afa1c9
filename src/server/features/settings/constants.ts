import { z } from 'zod';
import { invalidFields, type FieldErrors } from '../../../domain/refusal.ts';
import { constantName, decimalText } from '../../../domain/wire/config.ts';
import type { WriteContext } from '../../context.ts';
import { loadConfig } from '../accounts/config.ts';
import { saveSettings } from './commands.ts';

export const constantBatch = z.strictObject({
  /** `formId` is the caller's own name for a row, which that row's errors come back under. */
  constants: z
    .array(
      z.strictObject({
        formId: z.string().max(100),
        name: z.string(),
        value: z.union([z.string(), z.number()]),
      }),
    )
    .max(500)
    .default([]),
  delete: z.array(z.string().max(100)).max(500).default([]),
});

/** Deletes and sets constants together. Returns the names that no longer exist. */
export async function saveConstants(
  ctx: WriteContext,
  batch: z.output<typeof constantBatch>,
): Promise<string[]> {
  const errors: FieldErrors = {};
  const given = new Map<string, string>();
  for (const { formId, name, value } of batch.constants) {
    const [parsedName, parsedValue] = [constantName.safeParse(name), decimalText.safeParse(value)];
    const nameProblem = given.has(name)
      ? 'Another constant has this name.'
      : parsedName.error?.issues[0]?.message;
    if (nameProblem) errors[`${formId}.name`] = [nameProblem];
    if (parsedValue.error)
      errors[`${formId}.value`] = parsedValue.error.issues.map(({ message }) => message);
    given.set(name, parsedValue.data ?? '');
  }
  if (Object.keys(errors).length > 0) throw invalidFields(errors);

  const before = Object.entries((await loadConfig(ctx)).constants);
  await saveSettings(ctx, {
    constants: Object.fromEntries([
      ...before.filter(([name]) => !batch.delete.includes(name)),
      ...given,
    ]),
  });
  return before
    .map(([name]) => name)
    .filter((name) => batch.delete.includes(name) && !given.has(name));
}
