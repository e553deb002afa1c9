import { Refusal } from '../../../domain/refusal.ts';
import { addMs, MINUTE_MS } from '../../../domain/time.ts';
import { sha256 } from '../../secrets.ts';
import type { Services } from '../../services.ts';

export const THROTTLE_WINDOW_MS = 15 * MINUTE_MS;

export interface Limit {
  key: string;
  attempts: number;
}

/**
 * Counts an attempt, or refuses it. It is counted before the secret is checked, so a burst gets no
 * more tries than a queue. Returns what takes it back, for an attempt that turns out to be right.
 */
export async function countAttempt(
  { database: { db }, clock }: Services,
  ...limits: Limit[]
): Promise<() => Promise<void>> {
  const now = clock().toISOString();
  const rows = limits.map(({ key }) => ({ key_hash: sha256(key), at: now }));
  const ids = (await db.insertInto('attempts').values(rows).returning('id').execute()).map(
    ({ id }) => id,
  );
  async function takeBack(): Promise<void> {
    await db.deleteFrom('attempts').where('id', 'in', ids).execute();
  }

  for (const { key, attempts } of limits) {
    const { count } = await db
      .selectFrom('attempts')
      .select((eb) => eb.fn.countAll<number>().as('count'))
      .where('key_hash', '=', sha256(key))
      .where('at', '>', addMs(now, -THROTTLE_WINDOW_MS))
      .executeTakeFirstOrThrow();
    if (count <= attempts) continue;
    await takeBack();
    throw new Refusal(
      'throttled',
      'There have been too many attempts. Wait 15 minutes and try again.',
    );
  }
  return takeBack;
}
