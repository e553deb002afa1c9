import type { Instant } from '../../../domain/time.ts';
import type { Db } from '../../db/database.ts';
import type { ChannelRow } from '../channels/queries.ts';

export interface ChannelFigures extends Pick<
  ChannelRow,
  'id' | 'account_id' | 'type' | 'push_failures' | 'poll_error' | 'awaits_sign_in'
> {
  waiting: number;
  waiting_since: Instant | null;
  refused: number;
}

/** Of every account's running channels. Listings wait only where the seller has switched pushing on. */
export function channelFigures(db: Db): Promise<ChannelFigures[]> {
  return db
    .selectFrom('channels')
    .leftJoin('listings', 'listings.channel_id', 'channels.id')
    .select(['channels.id', 'channels.account_id', 'type'])
    .select(['push_failures', 'poll_error', 'awaits_sign_in'])
    .select((eb) => {
      const waits = eb('push_version', 'is not', null).and('enable_push', '=', 1);
      return [
        eb.fn.countAll<number>().filterWhere(waits).as('waiting'),
        eb.fn.min('queued_at').filterWhere(waits).as('waiting_since'),
        eb.fn.count<number>('listings.error').as('refused'),
      ];
    })
    .where('deleted_at', 'is', null)
    .where('paused', '=', 0)
    .where('sealed_settings', 'is not', null)
    .groupBy('channels.id')
    .execute();
}
