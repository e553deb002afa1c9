import type { Updateable } from 'kysely';
import { addMs, HOUR_MS } from '../../../domain/time.ts';
import type { LogEntry } from '../../../domain/wire/channel.ts';
import type { ChannelError } from '../../connectors/channel-error.ts';
import { stamp, type ReadContext, type WriteContext } from '../../context.ts';
import type { Tables } from '../../db/tables.ts';
import { notify } from '../notifications/notify.ts';
import type { ChannelRow } from './queries.ts';

const KEPT_ENTRIES = 200;

export type ChannelColumns = Updateable<Tables['channels']>;

export async function saveChannel(
  ctx: WriteContext,
  id: number,
  changes: ChannelColumns,
): Promise<void> {
  await ctx.db
    .updateTable('channels')
    .set({ ...changes, ...stamp(ctx) })
    .where('id', '=', id)
    .execute();
  ctx.emit({ type: 'channel-update', id });
}

/** A channel whose sign-in has lapsed is left alone until somebody signs in again. */
export function lapseOn(error: ChannelError | undefined): ChannelColumns {
  return error?.fault === 'sign-in' ? { awaits_sign_in: 1 } : {};
}

/** An entry never holds a secret, a price or anything about a buyer. */
export async function logEntry(
  ctx: WriteContext,
  channelId: number,
  level: LogEntry['level'],
  text: string,
): Promise<void> {
  await ctx.db
    .insertInto('channel_log')
    .values({ account_id: ctx.accountId, channel_id: channelId, level, text, at: ctx.now })
    .execute();
  const oldestKept = ctx.db
    .selectFrom('channel_log')
    .select('id')
    .where('channel_id', '=', channelId)
    .orderBy('id', 'desc')
    .limit(1)
    .offset(KEPT_ENTRIES - 1);
  await ctx.db
    .deleteFrom('channel_log')
    .where('channel_id', '=', channelId)
    .where('id', '<', oldestKept)
    .execute();
  ctx.emit({ type: 'channel-update', id: channelId });
}

export function loadLog(ctx: ReadContext, channelId: number): Promise<LogEntry[]> {
  return ctx.db
    .selectFrom('channel_log')
    .select(['id', 'level', 'text', 'at'])
    .where('channel_id', '=', channelId)
    .orderBy('id', 'desc')
    .execute();
}

/** Tells everyone who can mend it, and notes it in the channel's log. */
export async function announceProblem(
  ctx: WriteContext,
  { id, name }: ChannelRow,
  text: string,
  title = `${name} has a problem`,
): Promise<void> {
  const link = { path: `/account/channels/${id}`, label: 'Open the channel' };
  await notify(ctx, { type: 'danger', title, text, link, audience: 'ChannelConfig' });
  await logEntry(ctx, id, 'problem', text);
}

/** Where many may fail alike. Only the first in an hour whose text holds `mark` is announced, and the rest logged. */
export async function announceFirst(
  ctx: WriteContext,
  channel: ChannelRow,
  { text, mark, title }: { text: string; mark: string; title?: string },
): Promise<void> {
  const since = addMs(ctx.now, -HOUR_MS);
  const log = await loadLog(ctx, channel.id);
  if (log.some((entry) => entry.at > since && entry.text.includes(mark)))
    await logEntry(ctx, channel.id, 'problem', text);
  else await announceProblem(ctx, channel, `${text} The channel's log lists any others.`, title);
}

/**
 * For work that is tried again by itself. Each failure is logged, and the third in an hour whose
 * text holds `mark` is announced, with `lasting` added.
 */
export async function announceIfRepeated(
  ctx: WriteContext,
  channel: ChannelRow,
  { text, mark, lasting }: { text: string; mark: string; lasting: string },
): Promise<void> {
  const since = addMs(ctx.now, -HOUR_MS);
  const log = await loadLog(ctx, channel.id);
  const earlier = log.filter((entry) => entry.at > since && entry.text.includes(mark));
  if (earlier.length < 2) return logEntry(ctx, channel.id, 'problem', text);
  return announceFirst(ctx, channel, { text: `${text} ${lasting}`, mark: lasting });
}
