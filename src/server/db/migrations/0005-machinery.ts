import { ACCOUNT, refersTo, SYNC_ORDER, UNIQUE, ZERO, type SchemaKit } from '../schema-kit.ts';

export async function createMachinery({ table, index }: SchemaKit): Promise<void> {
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

  await table('audit_entries', {
    account_id: ACCOUNT,
    at: 'text',
    author: 'text',
    area: 'text',
    subject: 'text',
    summary: 'text',
  });
  await index('audit_entries', ['account_id', 'id']);

  await table('notifications', {
    account_id: ACCOUNT,
    user_id: refersTo('users', { cascade: true }),
    type: 'text',
    title: 'text',
    html: 'text',
    created_at: 'text',
  });
  await index('notifications', ['user_id', 'account_id']);
  await table('outgoing_mail', { account_id: ACCOUNT, sealed: 'text', operator_only: 'int' });

  await table('jobs', { key: 'text', job: 'text', state: 'text', attempts: ZERO, run_at: 'text' });
  await index('jobs', ['key'], { unique: true, where: "state = 'waiting'" });
  await index('tombstones', SYNC_ORDER);
}
