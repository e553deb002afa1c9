import { Refusal } from '../../../domain/refusal.ts';
import { addMs, MINUTE_MS } from '../../../domain/time.ts';
import { sha256 } from '../../secrets.ts';
import type { Services } from '../../services.ts';
import { findMember } from '../accounts/queries.ts';
import type { Session } from '../auth/sessions.ts';

/** A token acts as its user in its one account, with whatever permissions that user has now. */
export async function findTokenSession(
  { database: { db }, clock }: Services,
  token: string,
): Promise<Session | undefined> {
  const row = await db
    .selectFrom('access_tokens')
    .selectAll()
    .where('token_hash', '=', sha256(token))
    .executeTakeFirst();
  if (!row) return undefined;
  if (row.scope !== 'full')
    throw new Refusal('forbidden', 'This access token is for the time logger alone.');

  const now = clock().toISOString();
  if ((row.last_used_at ?? '') < addMs(now, -MINUTE_MS)) {
    await db
      .updateTable('access_tokens')
      .set({ last_used_at: now })
      .where('id', '=', row.id)
      .execute();
  }
  const member = await findMember(db, { accountId: row.account_id, userId: row.user_id });
  return member && { ...member, accounts: [member.account] };
}
