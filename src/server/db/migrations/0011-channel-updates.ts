import { ACCOUNT, refersTo, UNIQUE, ZERO, type SchemaKit } from '../schema-kit.ts';

export async function createChannelUpdates({ table, column, index }: SchemaKit): Promise<void> {
  await column('channels', 'prices_after', 'text?');
  await column('orders', 'stock_untaken', ZERO);
  await column('orders', 'acknowledge_after', 'text?');
  await index('orders', ['channel_id', 'acknowledge_after'], {
    where: 'acknowledge_after is not null',
  });
  await column('listings', 'price_only_version', 'int?');
  await column('listings', 'ticket', 'text?');
  await index('listings', ['channel_id', 'ticket'], { where: 'ticket is not null' });
  await column('listings', 'report_issues', 'int?');

  await table('property_schemas', {
    account_id: ACCOUNT,
    channel_id: refersTo('channels', { cascade: true }),
    product_type: 'text',
    content: 'text',
    read_at: 'text',
  });
  await index('property_schemas', ['channel_id', 'product_type'], UNIQUE);

  await table('property_reports', {
    account_id: ACCOUNT,
    listing_id: refersTo('listings', { cascade: true }),
    content: 'text',
    read_at: 'text',
  });
  await index('property_reports', ['listing_id']);

  await table('property_updates', {
    account_id: ACCOUNT,
    channel_id: refersTo('channels', { cascade: true }),
    listing_id: refersTo('listings', { cascade: true }),
    version: 'int',
    status: 'text',
    product_type: 'text',
    edits: 'text',
    seen: 'text',
    issues: 'text',
    ticket: 'text?',
    tries: ZERO,
    due_at: 'text?',
    sent_at: 'text?',
  });
  await index('property_updates', ['listing_id'], UNIQUE);
  await index('property_updates', ['channel_id', 'due_at']);
}
