import { ZERO, type SchemaKit } from '../schema-kit.ts';

export async function addPushFailures({ column, index }: SchemaKit): Promise<void> {
  await column('listings', 'batch_limit', 'int?');
  await column('listings', 'failures', ZERO);
  await index('listings', ['channel_id', 'batch_limit'], { where: 'batch_limit is not null' });
  await column('orders', 'confirmation_failures', ZERO);
  await column('channels', 'push_pauses', ZERO);
  await column('channels', 'set_aside_until', 'text?');
}
