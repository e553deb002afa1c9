import type { Tag } from '../../../domain/wire/account.ts';
import type { ReadContext } from '../../context.ts';

export function listTags(ctx: ReadContext): Promise<Tag[]> {
  return ctx.db
    .selectFrom('tags')
    .select(['id', 'version', 'parent_id', 'name', 'description', 'created_at', 'updated_at'])
    .where('account_id', '=', ctx.accountId)
    .orderBy('id')
    .execute();
}
