import { ACCOUNT, refersTo, UNIQUE, type SchemaKit } from '../schema-kit.ts';

export async function createPacking({ table, column, index }: SchemaKit): Promise<void> {
  await column('channels', 'slip_options', { type: 'text', defaultTo: '{}' });

  await table('packing_stations', {
    account_id: ACCOUNT,
    user_id: refersTo('users', { cascade: true }),
    station: 'text',
    name: 'text',
    order_id: 'int',
    seen_at: 'text',
  });
  await index('packing_stations', ['account_id', 'user_id', 'station'], UNIQUE);
}
