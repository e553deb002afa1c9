import {
  ACCOUNT,
  refersTo,
  SYNC_ORDER,
  SYNCED,
  UNIQUE,
  ZERO,
  type SchemaKit,
} from '../schema-kit.ts';

export async function createOrders({ table, index }: SchemaKit): Promise<void> {
  await table('orders', {
    ...SYNCED,
    channel_id: refersTo('channels'),
    external_id: 'text',
    number: 'text',
    portal: 'text',
    status: 'int',
    revision: ZERO,
    channel_status: 'int?',
    channel_updated_at: 'text?',
    hold: 'text?',
    holds_raised: 'text',
    unpack_due: ZERO,
    currency: 'text',
    fulfilled_by: 'text',
    shipping_method: 'text?',
    shipping_paid: 'int?',
    pick_up: 'int',
    ship_after: 'text?',
    release_at: 'text?',
    channel_digest: 'text?',
    ship_by: 'text?',
    address: 'text?',
    reported_address: 'text?',
    email: 'text?',
    gift: ZERO,
    gift_message: 'text?',
    buyer_search: 'text?',
    hashes: { type: 'text', defaultTo: '[]' },
    erased_at: 'text?',
    tracking: 'text',
    tracking_search: 'text?',
    shipped_at: 'text?',
    closed_at: 'text?',
    confirmation: 'text?',
    confirm_after: 'text?',
    confirmation_error: 'text?',
  });
  await index('orders', ['channel_id', 'external_id'], UNIQUE);
  await index('orders', ['account_id', 'status']);
  await index('orders', ['account_id', 'created_at', 'id']);
  await index('orders', ['channel_id', 'confirm_after'], { where: 'confirm_after is not null' });
  await index('orders', ['release_at'], { where: 'release_at is not null' });

  await index('orders', ['channel_id', 'closed_at'], { where: 'buyer_search is not null' });

  const order = refersTo('orders', { cascade: true });
  await table('order_lines', {
    account_id: ACCOUNT,
    order_id: order,
    external_id: 'text',
    product_id: refersTo('products', { nullable: true }),
    locator: 'text?',
    sku: 'text?',
    title: 'text',
    personalisation: 'text?',
    is_virtual: 'int',
    price: 'int',
    total: 'int',
    quantity: 'int',
    cancelled: 'int',
    shipped: 'int',
    shipped_in_part: 'int',
    returned: ZERO,
    restocked: ZERO,
  });
  await index('order_lines', ['order_id']);
  await index('order_lines', ['product_id']);

  await table('order_notes', {
    account_id: ACCOUNT,
    order_id: order,
    client_id: 'text',
    author_type: 'text',
    author: 'text',
    content: 'text',
    created_at: 'text',
  });
  await index('order_notes', ['order_id', 'client_id'], UNIQUE);

  await table('order_history', {
    account_id: ACCOUNT,
    order_id: order,
    status: 'int',
    event: 'text?',
    author: 'text',
    at: 'text',
  });
  await index('order_history', ['order_id']);
  // With the closing time in it, a full download passes over years of orders without reading them.
  await index('orders', [...SYNC_ORDER, 'closed_at']);

  await table('recipient_keys', { account_id: ACCOUNT, secret: 'text' });
  await index('recipient_keys', ['account_id'], UNIQUE);

  await table('recipient_flags', { ...SYNCED, name: 'text', type: 'int', note: 'text' });
  await index('recipient_flags', SYNC_ORDER);

  await table('recipient_searches', {
    account_id: ACCOUNT,
    flag_id: refersTo('recipient_flags', { cascade: true }),
    type: 'text',
    hash: 'text',
    created_at: 'text',
  });
  await index('recipient_searches', ['flag_id', 'hash'], UNIQUE);
  await index('recipient_searches', ['account_id', 'hash']);
}
