import { ACCOUNT, refersTo, UNIQUE, ZERO, type SchemaKit } from '../schema-kit.ts';

export async function createLedger({ table, index }: SchemaKit): Promise<void> {
  await table('allocations', {
    account_id: ACCOUNT,
    order_id: refersTo('orders'),
    order_line_id: refersTo('order_lines'),
    product_id: refersTo('products'),
    per_unit: 'int',
    reserved: 'int',
    packed: 'int',
    shipped: 'int',
    restocked: 'int',
    short: ZERO,
  });
  await index('allocations', ['order_line_id', 'product_id'], UNIQUE);
  await index('allocations', ['order_id']);
  await index('allocations', ['product_id', 'reserved']);

  await table('stock_movements', {
    account_id: ACCOUNT,
    product_id: refersTo('products'),
    kind: 'text',
    on_hand_delta: 'int',
    reserved_delta: 'int',
    packed_delta: 'int',
    reason: 'text',
    order_id: refersTo('orders', { nullable: true }),
    user_id: 'int?',
    author: 'text',
    at: 'text',
    posted_at: 'text',
  });
  await index('stock_movements', ['product_id', 'id']);
  await index('stock_movements', ['order_id'], { where: 'order_id is not null' });
}
