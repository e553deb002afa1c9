import { ACCOUNT, refersTo, UNIQUE, type SchemaKit } from '../schema-kit.ts';

export async function createAccounts({ table, index }: SchemaKit): Promise<void> {
  await table('accounts', {
    uuid: 'text',
    name: 'text',
    is_demo: 'int',
    version: 'int',
    epoch: 'text',
    tombstone_floor: 'int',
    config: 'text',
    sealed_mail: 'text?',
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
