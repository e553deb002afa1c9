import { permissionsOf, type Permission } from '../../../domain/accounts/permissions.ts';
import { notFound } from '../../../domain/refusal.ts';
import { escapeHtml, storableText } from '../../../domain/text.ts';
import type { Actor, WriteContext } from '../../context.ts';
import { fromJson } from '../../db/columns.ts';
import type { Services } from '../../services.ts';

export interface Notice {
  type: 'info' | 'warning' | 'danger';
  title: string;
  /** Plain text. It is escaped here. */
  text: string;
  link?: { path: string; label: string };
  /** The owners, or everyone with a permission. */
  audience: 'owner' | Permission;
}

/** Puts a notice behind the bell of everyone whom it concerns. */
export async function storeNotice(
  ctx: WriteContext,
  { type, title, text, link, audience }: Notice,
): Promise<void> {
  const members = await ctx.db
    .selectFrom('memberships')
    .selectAll()
    .where('account_id', '=', ctx.accountId)
    .execute();
  const readers = members.filter(({ role, permissions }) =>
    audience === 'owner'
      ? role === 'owner'
      : permissionsOf(role, fromJson(permissions)).includes(audience),
  );
  const anchor = link ? ` <a href="${escapeHtml(link.path)}">${escapeHtml(link.label)}</a>` : '';
  const notice = {
    type,
    title: storableText(title, 200),
    html: escapeHtml(storableText(text, 1000)) + anchor,
  };

  const rows = readers.map(({ user_id }) => ({
    ...notice,
    account_id: ctx.accountId,
    user_id,
    created_at: ctx.now,
  }));
  await ctx.db.insertInto('notifications').values(rows).execute();
  ctx.emit({ type: 'interface-message' });
}

/** Notifications are not synced, so this leaves the account's version alone. */
export async function dismissNotification(
  { database, events }: Services,
  { accountId, userId }: Actor,
  id: number,
): Promise<void> {
  const deleted = await database.db
    .deleteFrom('notifications')
    .where('id', '=', id)
    .where('account_id', '=', accountId)
    .where('user_id', '=', userId)
    .returning('id')
    .executeTakeFirst();
  if (!deleted) throw notFound('notification');
  events.publish(accountId, { type: 'interface-message' });
}
