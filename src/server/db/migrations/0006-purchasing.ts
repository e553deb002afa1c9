import {
  ACCOUNT,
  refersTo,
  SYNC_ORDER,
  SYNCED,
  UNIQUE,
  ZERO,
  type SchemaKit,
} from '../schema-kit.ts';

export async function createPurchasing({ table, column, index }: SchemaKit): Promise<void> {
  await table('vendors', {
    ...SYNCED,
    name: 'text',
    contact: 'text',
    website: 'text',
    email: 'text',
    phone: 'text',
    fax: 'text',
    address: 'text',
    lead_time: ZERO,
    notes: 'text',
  });
  await index('vendors', SYNC_ORDER);

  await table('purchase_orders', {
    ...SYNCED,
    vendor_id: refersTo('vendors'),
    po_number: 'text',
    ordered_on: 'text',
    expected_on: 'text?',
    completed_on: 'text?',
    notes: 'text',
  });
  await index('purchase_orders', SYNC_ORDER);
  await index('purchase_orders', ['account_id', 'po_number'], UNIQUE);
  await index('purchase_orders', ['vendor_id']);

  await table('purchase_lines', {
    account_id: ACCOUNT,
    purchase_order_id: refersTo('purchase_orders', { cascade: true }),
    name: 'text',
    code: 'text',
    quantity: 'int',
    received: ZERO,
    unit_cost: 'int?',
  });
  await index('purchase_lines', ['purchase_order_id']);

  await table('purchase_line_products', {
    account_id: ACCOUNT,
    line_id: refersTo('purchase_lines', { cascade: true }),
    product_id: refersTo('products'),
    quantity: 'int',
    applied_at: 'text?',
  });
  await index('purchase_line_products', ['line_id', 'product_id'], UNIQUE);
  await index('purchase_line_products', ['product_id']);

  await column('products', 'incoming', ZERO);
  await column('products', 'vendor_id', refersTo('vendors', { nullable: true }));
  await column('products', 'vendor_code', { type: 'text', defaultTo: '' });
  await column('products', 'piece_cost', 'int?');
  await index('products', ['vendor_id'], { where: 'vendor_id is not null' });

  await column(
    'stock_movements',
    'purchase_order_id',
    refersTo('purchase_orders', { nullable: true }),
  );
  await index('stock_movements', ['purchase_order_id'], { where: 'purchase_order_id is not null' });
}
