import { ACCOUNT, refersTo, UNIQUE, ZERO, type SchemaKit } from '../schema-kit.ts';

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
    has_mfa: ZERO,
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
    account_id: { ...ACCOUNT, nullable: true },
    device: 'text',
    user_id: user,
    token_hash: 'text',
    lifetime_ms: 'int',
    expires_at: 'text',
    created_at: 'text',
  });
  await table('credentials', {
    user_id: user,
    type: 'text',
    name: 'text',
    external_id: 'text?',
    data: 'text',
    counter: 'int',
    last_used_at: 'text?',
    created_at: 'text',
  });
  await index('credentials', ['external_id'], UNIQUE);
  await table('recovery_codes', { user_id: user, code_hash: 'text' });
  await table('tickets', {
    user_id: { ...user, nullable: true },
    kind: 'text',
    token_hash: 'text',
    data: 'text',
    expires_at: 'text',
  });
  await table('attempts', { key_hash: 'text', at: 'text' });
  await index('attempts', ['key_hash', 'at']);

  await table('access_tokens', {
    account_id: ACCOUNT,
    user_id: user,
    name: 'text',
    scope: 'text',
    token_hash: 'text',
    last_used_at: 'text?',
    created_at: 'text',
    updated_at: 'text',
  });
  await table('invitations', {
    account_id: ACCOUNT,
    uuid: 'text',
    email: 'text',
    first_name: 'text',
    last_name: 'text',
    role: 'text',
    permissions: 'text',
    invited_by: 'int?',
    token_hash: 'text',
    expires_at: 'text',
  });
  for (const name of ['sessions', 'tickets', 'access_tokens', 'invitations'])
    await index(name, ['token_hash'], UNIQUE);

  await table('logos', { account_id: ACCOUNT, type: 'text', content: 'bytes' });
}
