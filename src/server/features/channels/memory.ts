import type { ConnectorTools } from '../../connectors/tools.ts';
import type { Db } from '../../db/database.ts';
import type { ChannelRow } from './queries.ts';

/** Settings that are being tried have no channel yet, and remember nothing. */
export function channelMemory(
  db: Db,
  { id, account_id }: Pick<ChannelRow, 'id' | 'account_id'>,
): ConnectorTools['memory'] {
  return {
    async get(key) {
      const query = db.selectFrom('channel_memory').select('value');
      return (await query.where((eb) => eb.and({ channel_id: id, key })).executeTakeFirst())?.value;
    },
    async set(key, value) {
      if (id === 0) return;
      await db
        .insertInto('channel_memory')
        .values({ account_id, channel_id: id, key, value })
        .onConflict((conflict) => conflict.columns(['channel_id', 'key']).doUpdateSet({ value }))
        .execute();
    },
    async forget(key) {
      await db
        .deleteFrom('channel_memory')
        .where((eb) => eb.and({ channel_id: id, key }))
        .execute();
    },
  };
}
