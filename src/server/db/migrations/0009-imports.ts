import { ACCOUNT, refersTo, UNIQUE, type SchemaKit } from '../schema-kit.ts';

export async function createImports({ table, index }: SchemaKit): Promise<void> {
  await table('file_mappings', {
    account_id: ACCOUNT,
    kind: 'text',
    header_hash: 'text',
    columns: 'text',
  });
  await index('file_mappings', ['account_id', 'kind', 'header_hash'], UNIQUE);

  await table('metrics_channels', { account_id: ACCOUNT, name: 'text', created_at: 'text' });

  await table('imports', {
    account_id: ACCOUNT,
    kind: 'text',
    user_id: 'int?',
    author: 'text',
    file_name: 'text',
    digest: 'text?',
    layout: 'text?',
    settings: 'text?',
    reading: 'text?',
    entry_list: 'text?',
    channel_id: refersTo('metrics_channels', { nullable: true }),
    task_id: refersTo('tasks', { nullable: true }),
    undo_task_id: refersTo('tasks', { nullable: true }),
    created_at: 'text',
  });
  await index('imports', ['account_id', 'kind']);

  const ofImport = { account_id: ACCOUNT, import_id: refersTo('imports', { cascade: true }) };
  await table('import_files', { ...ofImport, content: 'bytes' });
  await index('import_files', ['import_id']);
  await table('import_chunks', { ...ofImport, list: 'text', start: 'int', content: 'text' });
  await index('import_chunks', ['import_id', 'list', 'start']);

  await table('sales_lines', {
    account_id: ACCOUNT,
    channel_id: refersTo('metrics_channels'),
    day: 'text',
    product_id: refersTo('products', { nullable: true }),
    order_id: refersTo('orders', { nullable: true }),
    quantity: 'int',
    total: 'int',
    currency: 'text',
    sku: 'text?',
    sku_key: 'text?',
    title: 'text',
    order_key: 'text?',
    fingerprint: 'text',
  });
  await index('sales_lines', ['account_id', 'fingerprint'], UNIQUE);
  await index('sales_lines', ['account_id', 'day']);
  await index('sales_lines', ['channel_id']);
  await index('sales_lines', ['product_id', 'day'], { where: 'product_id is not null' });
  await index('sales_lines', ['order_id'], { where: 'order_id is not null' });
  await index('sales_lines', ['account_id', 'sku_key'], { where: 'product_id is null' });
  await index('sales_lines', ['account_id', 'order_key'], { where: 'order_key is not null' });

  await table('sales_line_holders', {
    ...ofImport,
    line_id: refersTo('sales_lines', { cascade: true }),
  });
  await index('sales_line_holders', ['import_id']);
  await index('sales_line_holders', ['line_id']);

  // A sales file names its orders by either.
  await index('orders', ['external_id', 'account_id']);
  await index('orders', ['number', 'account_id']);
}
