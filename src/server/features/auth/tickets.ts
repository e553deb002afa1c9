import { addMs, type Instant } from '../../../domain/time.ts';
import type { Db } from '../../db/database.ts';
import type { Row } from '../../db/tables.ts';
import { sha256 } from '../../secrets.ts';

type Ticket = Row<'tickets'>;

interface NewTicket extends Pick<Ticket, 'kind' | 'user_id'> {
  token: string;
  lifetimeMs: number;
  data?: string;
}

/** Remembers a secret that is good for one use and a short time: a challenge, say, or a reset link. */
export async function issueTicket(
  db: Db,
  now: Instant,
  { token, lifetimeMs, data = '', ...ticket }: NewTicket,
): Promise<void> {
  await db
    .insertInto('tickets')
    .values({ ...ticket, data, token_hash: sha256(token), expires_at: addMs(now, lifetimeMs) })
    .execute();
}

export async function voidTickets(db: Db, userId: number): Promise<void> {
  await db.deleteFrom('tickets').where('user_id', '=', userId).execute();
}

/** Reading and deleting are one statement, so of two uses at once only one gets the ticket. */
export function redeemTicket(
  db: Db,
  now: Instant,
  kind: Ticket['kind'],
  token: string,
): Promise<Ticket | undefined> {
  return db
    .deleteFrom('tickets')
    .where('token_hash', '=', sha256(token))
    .where('kind', '=', kind)
    .where('expires_at', '>', now)
    .returningAll()
    .executeTakeFirst();
}
