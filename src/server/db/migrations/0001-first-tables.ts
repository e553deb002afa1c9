import { ACCOUNT, refersTo, ZERO, type Columns, type SchemaKit } from '../schema-kit.ts';

const SYNCED: Columns = {
  account_id: ACCOUNT,
  version: 'int',
  created_at: 'text',
  updated_at: 'text',
};
const UNIQUE = { unique: true };

export async function createFirstTables(kit: SchemaKit): Promise<void> {
  await createAccounts(kit);
  await createCatalogue(kit);
  await createOrders(kit);
  await createLedger(kit);
  await createMachinery(kit);
  for (const table of ['channels', 'products', 'orders', 'tombstones']) {
    await kit.index(table, ['account_id', 'version', 'id']);
  }
}

async function createAccounts({ table, index }: SchemaKit): Promise<void> {
  await table('accounts', {
    uuid: 'text',
    name: 'text',
    is_demo: 'int',
    version: 'int',
    epoch: 'text',
    tombstone_floor: 'int',
    config: 'text',
    created_at: 'text',
  });
  await index('accounts', ['uuid'], UNIQUE);

  await table('users', {
    uuid: 'text',
    username: 'text',
    username_key: 'text',
    email: 'text',
    email_key: 'text',
    first_name: 'text',
    last_name: 'text',
    password_hash: 'text?',
    last_login_at: 'text?',
    created_at: 'text',
  });
  for (const column of ['uuid', 'username_key', 'email_key'])
    await index('users', [column], UNIQUE);

  const user = refersTo('users', { cascade: true });
  await table('memberships', {
    account_id: ACCOUNT,
    user_id: user,
    role: 'text',
    permissions: 'text',
  });
  await index('memberships', ['user_id', 'account_id'], UNIQUE);

  await table('sessions', {
    account_id: ACCOUNT,
    user_id: user,
    token_hash: 'text',
    lifetime_ms: 'int',
    expires_at: 'text',
    created_at: 'text',
  });
  await index('sessions', ['token_hash'], UNIQUE);
}

async function createCatalogue({ table, index }: SchemaKit): Promise<void> {
  await table('channels', {
    ...SYNCED,
    type: 'text',
    name: 'text',
    enable_push: 'int',
    buffer: ZERO,
    max_quantity: 'int?',
    sealed_settings: 'text?',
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
    is_pack: ZERO,
    detail: 'text',
    properties: 'text',
    field_times: 'text',
    opening_source: 'text',
    counted_at: 'text?',
  });
  await index('products', ['account_id', 'sku_key'], UNIQUE);

  await table('product_components', {
    account_id: ACCOUNT,
    pack_id: refersTo('products', { cascade: true }),
    component_id: refersTo('products'),
    quantity: 'int',
  });
  await index('product_components', ['pack_id', 'component_id'], UNIQUE);
  await index('product_components', ['component_id']);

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
    price_due: ZERO,
    error: 'text?',
    created_at: 'text',
    updated_at: 'text',
  });
  await index('listings', ['channel_id', 'locator'], UNIQUE);
  await index('listings', ['product_id']);
  await index('listings', ['channel_id', 'target_quantity'], { where: 'push_version is not null' });
}

async function createOrders({ table, index }: SchemaKit): Promise<void> {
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
    currency: 'text',
    fulfilled_by: 'text',
    shipping_method: 'text?',
    shipping_paid: 'int?',
    pick_up: 'int',
    ship_after: 'text?',
    release_at: 'text?',
    channel_digest: 'text?',
    address: 'text?',
    tracking: 'text',
    shipped_at: 'text?',
    closed_at: 'text?',
    confirmation: 'text?',
    confirm_after: 'text?',
    confirmation_error: 'text?',
  });
  await index('orders', ['channel_id', 'external_id'], UNIQUE);
  await index('orders', ['account_id', 'status']);
  await index('orders', ['channel_id', 'confirm_after'], { where: 'confirm_after is not null' });
  await index('orders', ['release_at'], { where: 'release_at is not null' });

  const order = refersTo('orders', { cascade: true });
  await table('order_lines', {
    account_id: ACCOUNT,
    order_id: order,
    external_id: 'text',
    product_id: refersTo('products', { nullable: true }),
    locator: 'text?',
    sku: 'text?',
    title: 'text',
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
    author: 'text',
    at: 'text',
  });
  await index('order_history', ['order_id']);
}

async function createLedger({ table, index }: SchemaKit): Promise<void> {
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

async function createMachinery({ table, index }: SchemaKit): Promise<void> {
  await table('receipts', {
    account_id: ACCOUNT,
    mutation_id: 'text',
    user_id: 'int?',
    outcome: 'text',
    code: 'text?',
    message: 'text?',
    version: 'int',
    created_at: 'text',
  });
  await index('receipts', ['account_id', 'mutation_id'], UNIQUE);

  await table('tombstones', {
    account_id: ACCOUNT,
    table_name: 'text',
    row_id: 'int',
    version: 'int',
    created_at: 'text',
  });
  await table('uploads', {
    account_id: ACCOUNT,
    name: 'text',
    content: 'bytes',
    created_at: 'text',
  });
  await table('tasks', {
    account_id: ACCOUNT,
    user_id: 'int?',
    kind: 'text',
    status: 'text',
    done: ZERO,
    total: 'int?',
    counts: 'text',
    problems: 'text',
    message: 'text?',
    created_at: 'text',
  });

  await table('jobs', { key: 'text', job: 'text', state: 'text', attempts: ZERO, run_at: 'text' });
  await index('jobs', ['key'], { unique: true, where: "state = 'waiting'" });
}
