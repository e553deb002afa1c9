import { ACCOUNT, refersTo, UNIQUE, ZERO, type SchemaKit } from '../schema-kit.ts';

export async function createShipping({ table, index }: SchemaKit): Promise<void> {
  await table('postage_accounts', {
    account_id: ACCOUNT,
    provider: 'text',
    remote_id: 'text?',
    is_sample: 'int',
    sealed_settings: 'text',
    sealed_tokens: 'text?',
    renewing_until: 'text?',
    auto_buy: 'text?',
  });
  await index('postage_accounts', ['account_id'], UNIQUE);

  await table('package_presets', { account_id: ACCOUNT, content: 'text' });
  await index('package_presets', ['account_id']);

  await table('shipping_quotes', {
    account_id: ACCOUNT,
    order_id: refersTo('orders', { cascade: true }),
    key: 'text',
    remote_id: 'text',
    purchase: 'text',
    cost: 'int',
    task_id: 'int?',
    created_at: 'text',
  });
  await index('shipping_quotes', ['key'], UNIQUE);
  await index('shipping_quotes', ['order_id']);

  await table('postage_payments', {
    account_id: ACCOUNT,
    kind: 'text',
    status: 'text',
    key: 'text?',
    provider: 'text',
    remote_id: 'text',
    provider_key: 'text',
    request: 'text?',
    amount: 'int',
    order_id: refersTo('orders', { nullable: true }),
    description: 'text',
    message: 'text?',
    is_automatic: ZERO,
    is_sample: 'int',
    author: 'text',
    checks: ZERO,
    check_at: 'text?',
    created_at: 'text',
  });
  await index('postage_payments', ['account_id', 'key'], UNIQUE);
  await index('postage_payments', ['account_id', 'created_at']);
  await index('postage_payments', ['order_id']);
  await index('postage_payments', ['check_at'], { where: 'check_at is not null' });

  await table('shipping_labels', {
    account_id: ACCOUNT,
    order_id: refersTo('orders'),
    payment_id: refersTo('postage_payments'),
    refund_id: refersTo('postage_payments', { nullable: true }),
    remote_id: 'text?',
    revision: 'int',
    carrier: 'text',
    service: 'text',
    tracking_number: 'text',
    has_customs: 'int',
  });
  await index('shipping_labels', ['payment_id'], UNIQUE);
  await index('shipping_labels', ['order_id']);

  await table('shipping_files', {
    account_id: ACCOUNT,
    label_id: refersTo('shipping_labels', { cascade: true }),
    part: 'text',
    pdf: 'bytes',
  });
  await index('shipping_files', ['label_id']);
}
