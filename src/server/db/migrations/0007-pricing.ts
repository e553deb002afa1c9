import { refersTo, SYNC_ORDER, SYNCED, ZERO, type SchemaKit } from '../schema-kit.ts';

export async function createPricing({ table, column, index }: SchemaKit): Promise<void> {
  await table('calculations', {
    ...SYNCED,
    name: 'text',
    description: 'text',
    formula: 'text',
    type: 'int',
    channels: 'text',
  });
  await index('calculations', SYNC_ORDER);

  for (const [user, name] of [
    ['products', 'cost_calc_id'],
    ['products', 'base_calc_id'],
    ['listings', 'calculation_id'],
  ] as const) {
    await column(user, name, refersTo('calculations', { nullable: true }));
    await index(user, [name], { where: `${name} is not null` });
  }
  await column('products', 'cost_error', 'text?');
  await column('products', 'price_error', 'text?');
  await column('products', 'calc_fields', 'text?');
  await column('products', 'custom_fields', 'text?');
  await column('listings', 'manual_price', ZERO);
  await column('listings', 'price_error', 'text?');
}
