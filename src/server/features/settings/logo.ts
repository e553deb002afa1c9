import { invalidField } from '../../../domain/refusal.ts';
import type { WriteContext } from '../../context.ts';

export const MAX_LOGO_BYTES = 1024 * 1024;

/** The type is read from the content, never from its sender. SVG is left out because it can hold scripts. */
function imageType(content: Buffer): string | undefined {
  const start = content.subarray(0, 12).toString('latin1');
  if (start.startsWith('\x89PNG\r\n')) return 'image/png';
  if (start.startsWith('\xff\xd8\xff')) return 'image/jpeg';
  return start.startsWith('RIFF') && start.endsWith('WEBP') ? 'image/webp' : undefined;
}

export async function storeLogo(ctx: WriteContext, content: Buffer): Promise<number> {
  const type = imageType(content);
  if (!type) throw invalidField('packing_logo', 'The logo must be a PNG, JPEG or WebP image.');

  const row = await ctx.db
    .insertInto('logos')
    .values({ account_id: ctx.accountId, type, content })
    .returning('id')
    .executeTakeFirstOrThrow();
  return row.id;
}
