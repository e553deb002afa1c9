import type { Db } from '../../db/database.ts';

/** Rejects unless the database answers. */
export async function pingDatabase(db: Db): Promise<void> {
  await db.selectFrom('accounts').select('id').limit(1).execute();
}
