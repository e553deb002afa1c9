import type { ConnectorTools, Memory } from '../../connectors/tools.ts';
import type { Db } from '../../db/database.ts';
import type { Vault } from '../../secrets.ts';
import type { ChannelRow } from './queries.ts';

const SECRET_PREFIX = 'secret/';

/** Settings that are being tried have no channel yet, and remember nothing. */
export function channelMemory(
  db: Db,
  { id, account_id }: Pick<ChannelRow, 'id' | 'account_id'>,
): Memory {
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

/** One that was sealed with another key is as good as absent. */
export function channelSecrets(memory: Memory, vault: Vault): ConnectorTools['secrets'] {
  return {
    async get(key) {
      const sealed = await memory.get(SECRET_PREFIX + key);
      return sealed === undefined ? undefined : (vault.open(sealed) ?? undefined);
    },
    set: (key, value) => memory.set(SECRET_PREFIX + key, vault.seal(value)),
  };
}

/** The rest of its memory stays, since a deleted channel can come back with its orders. */
export async function forgetSecrets(db: Db, channelId: number): Promise<void> {
  await db
    .deleteFrom('channel_memory')
    .where('channel_id', '=', channelId)
    .where('key', 'like', `${SECRET_PREFIX}%`)
    .execute();
}
