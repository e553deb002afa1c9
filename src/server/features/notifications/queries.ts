import type { StoredNotification } from '../../../domain/wire/account.ts';
import type { ReadContext } from '../../context.ts';

const MAX_SHOWN = 50;

export async function ownNotifications(ctx: ReadContext): Promise<StoredNotification[]> {
  const rows = await ctx.db
    .selectFrom('notifications')
    .selectAll()
    .where('user_id', '=', ctx.actor.userId)
    .where('account_id', '=', ctx.accountId)
    .orderBy('id', 'desc')
    .limit(MAX_SHOWN)
    .execute();
  return rows.map(({ id, created_at, type, title, html }) => ({
    id,
    created_at,
    payload: { data: { type, title, message: html } },
  }));
}
