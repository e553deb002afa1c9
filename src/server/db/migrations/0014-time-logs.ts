import { refersTo, SYNCED, UNIQUE, ZERO, type SchemaKit } from '../schema-kit.ts';

export async function createTimeLogs({ table, index }: SchemaKit): Promise<void> {
  await table('time_logs', {
    ...SYNCED,
    user_id: refersTo('users', { cascade: true }),
    client_id: 'text',
    project: 'text',
    task: 'text',
    start: 'text',
    end: 'text?',
    billed: ZERO,
    deleted: ZERO,
    field_times: 'text',
  });
  await index('time_logs', ['account_id', 'user_id', 'client_id'], UNIQUE);
  await index('time_logs', ['account_id', 'user_id', 'version']);
}
