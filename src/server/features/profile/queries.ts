import { addMs } from '../../../domain/time.ts';
import type { SignedInDevice } from '../../../domain/wire/auth.ts';
import type { Services } from '../../services.ts';
import type { Session } from '../auth/sessions.ts';

export async function signedInDevices(
  { database, clock }: Services,
  { userId, cookie }: Session,
): Promise<SignedInDevice[]> {
  const rows = await database.db
    .selectFrom('sessions')
    .selectAll()
    .where('user_id', '=', userId)
    .where('expires_at', '>', clock().toISOString())
    .orderBy('id', 'desc')
    .execute();
  return rows.map((row) => ({
    id: row.id,
    name: row.device,
    current: row.id === cookie?.id,
    created_at: row.created_at,
    last_used_at: addMs(row.expires_at, -row.lifetime_ms),
    expires_at: row.expires_at,
  }));
}
