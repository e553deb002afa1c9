import {
  ACCOUNT,
  refersTo,
  SYNC_ORDER,
  SYNCED,
  UNIQUE,
  ZERO,
  type SchemaKit,
} from '../schema-kit.ts';

export async function createCatalogue({ table, index }: SchemaKit): Promise<void> {
  await table('channels', {
    ...SYNCED,
    type: 'text',
    name: 'text',
    enable_push: 'int',
    buffer: ZERO,
    max_quantity: 'int?',
    paused: ZERO,
    repairs_drift: ZERO,
    deleted_at: 'text?',
    store_id: 'text?',
    external_name: 'text?',
    sealed_settings: 'text?',
    sealed_tokens: 'text?',
    renewing_until: 'text?',
    awaits_sign_in: ZERO,
    orders_first: ZERO,
    held_at: 'text?',
    pushed_at: 'text?',
    swept_at: 'text?',
    checked_at: 'text?',
    webhook_token: 'text',
    webhook_url: 'text?',
    orders_fetched_at: 'text?',
    next_poll_at: 'text?',
    poll_error: 'text?',
    push_error: 'text?',
    push_failures: ZERO,
    push_retry_at: 'text?',
  });
  await index('channels', ['webhook_token'], UNIQUE);

  await table('channel_log', {
    account_id: ACCOUNT,
    channel_id: refersTo('channels', { cascade: true }),
    level: 'text',
    text: 'text',
    at: 'text',
  });
  await index('channel_log', ['channel_id', 'id']);

  await table('channel_memory', {
    account_id: ACCOUNT,
    channel_id: refersTo('channels', { cascade: true }),
    key: 'text',
    value: 'text',
  });
  await index('channel_memory', ['channel_id', 'key'], UNIQUE);

  await table('product_groups', {
    account_id: ACCOUNT,
    title: 'text',
    base_sku: 'text',
    name_key: 'text',
  });
  await index('product_groups', ['account_id', 'name_key'], UNIQUE);

  await table('products', {
    ...SYNCED,
    sku: 'text',
    sku_key: 'text',
    title: 'text',
    status: 'int',
    status_at: 'text',
    price: 'int?',
    cost: 'int?',
    threshold: 'int',
    zero_qty: 'int',
    on_hand: ZERO,
    reserved: ZERO,
    quantity: ZERO,
    packed: ZERO,
    is_pack: ZERO,
    group_id: refersTo('product_groups', { nullable: true }),
    picture_id: 'int?',
    attributes: { type: 'text', defaultTo: '{}' },
    detail: 'text',
    properties: 'text',
    field_times: 'text',
    opening_source: 'text',
    counted_at: 'text?',
  });
  await index('products', ['account_id', 'sku_key'], UNIQUE);

  await index('products', ['group_id'], { where: 'group_id is not null' });

  await table('product_pictures', {
    account_id: ACCOUNT,
    product_id: refersTo('products', { cascade: true }),
    type: 'text',
    content: 'bytes',
  });
  await index('product_pictures', ['product_id'], UNIQUE);

  await table('product_components', {
    account_id: ACCOUNT,
    pack_id: refersTo('products', { cascade: true }),
    component_id: refersTo('products'),
    quantity: 'int',
  });
  await index('product_components', ['pack_id', 'component_id'], UNIQUE);
  await index('product_components', ['component_id']);

  await table('tags', {
    ...SYNCED,
    parent_id: refersTo('tags', { nullable: true }),
    name: 'text',
    description: 'text',
  });
  await index('tags', SYNC_ORDER);

  await table('product_tags', {
    account_id: ACCOUNT,
    product_id: refersTo('products', { cascade: true }),
    tag_id: refersTo('tags', { cascade: true }),
  });
  await index('product_tags', ['product_id', 'tag_id'], UNIQUE);
  await index('product_tags', ['tag_id']);

  await table('listings', {
    account_id: ACCOUNT,
    channel_id: refersTo('channels', { cascade: true }),
    product_id: refersTo('products', { nullable: true }),
    locator: 'text',
    reference: 'text',
    sku: 'text?',
    title: 'text',
    fulfillment: 'text',
    disable_push: ZERO,
    max_quantity: 'int?',
    price: 'int?',
    remote_quantity: 'int?',
    remote_price: 'int?',
    target_quantity: 'int?',
    target_price: 'int?',
    push_version: 'int?',
    queued_at: 'text?',
    price_due: ZERO,
    zeroed_by_hand: ZERO,
    drastic_at: 'text?',
    barcode: 'text?',
    variation: 'text?',
    parent_id: 'text?',
    unmanaged: 'text?',
    error: 'text?',
    created_at: 'text',
    updated_at: 'text',
  });
  await index('listings', ['channel_id', 'locator'], UNIQUE);
  await index('listings', ['product_id']);
  await index('listings', ['channel_id', 'target_quantity'], { where: 'push_version is not null' });
  await index('listings', ['channel_id', 'drastic_at'], { where: 'drastic_at is not null' });
  await index('channels', SYNC_ORDER);
  await index('products', SYNC_ORDER);
}
