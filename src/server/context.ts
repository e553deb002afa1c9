import { sql, type RawBuilder, type SqlBool } from 'kysely';
import { ALL_PERMISSIONS, type Permission, type Role } from '../domain/accounts/permissions.ts';
import { notFound, Refusal } from '../domain/refusal.ts';
import type { Instant } from '../domain/time.ts';
import type { ServerEvent } from '../domain/wire/events.ts';
import type { AuthorType } from '../domain/wire/order.ts';
import type { Db } from './db/database.ts';
import { laneOf, type QueuedJob, type Work } from './jobs/queue.ts';
import type { Vault } from './secrets.ts';
import type { Services, Timing } from './services.ts';

/** Who is acting, in which account, and what they may do there. */
export interface Actor {
  accountId: number;
  userId: number | null;
  kind: AuthorType;
  name: string;
  role: Role;
  permissions: readonly Permission[];
}

export interface ReadContext {
  db: Db;
  accountId: number;
  actor: Actor;
  now: Instant;
}

export interface WriteContext extends ReadContext {
  /** The account version that this transaction commits as. Stamp it on every synced row changed. */
  version: number;
  /** When the change was made. Earlier than `now` if it waited on a device. */
  at: Instant;
  timing: Timing;
  vault: Vault;
  enqueue: (work: Work, runAt?: Instant) => void;
  /** Sent to the account's event streams once the transaction has committed. */
  emit: (event: ServerEvent) => void;
}

export function systemActor(
  accountId: number,
  name = 'Packhouse',
  kind: AuthorType = 'system',
): Actor {
  return { accountId, userId: null, kind, name, role: 'owner', permissions: ALL_PERMISSIONS };
}

export function can(ctx: { actor: Actor }, permission: Permission): boolean {
  return ctx.actor.permissions.includes(permission);
}

export function requirePermission(ctx: { actor: Actor }, permission: Permission): void {
  if (can(ctx, permission)) return;
  throw new Refusal(
    'forbidden',
    `This needs the ${permission} permission. Ask the account's owner.`,
  );
}

/**
 * Keeps the rows of this account. Look-ups by id filter here instead of in SQL, where an extra
 * condition on the account would tempt SQLite to scan the account's index rather than seek the ids.
 */
export function ownedBy<Owned extends { account_id: number }>(
  ctx: ReadContext,
  rows: Owned[],
): Owned[] {
  return rows.filter((row) => row.account_id === ctx.accountId);
}

/** The same as a condition, for a query that goes by id. Adding 0 hides it from that index. */
export function isOwned({ accountId }: ReadContext): RawBuilder<SqlBool> {
  return sql`account_id + 0 = ${accountId}`;
}

/** The columns to set on a synced row so that devices pull it. */
export function stamp(ctx: WriteContext): { version: number; updated_at: Instant } {
  return { version: ctx.version, updated_at: ctx.now };
}

/** Runs queries against one snapshot. */
export function read<Result>(
  { database, clock }: Pick<Services, 'database' | 'clock'>,
  actor: Actor,
  work: (ctx: ReadContext) => Promise<Result>,
): Promise<Result> {
  const { accountId } = actor;
  return database.snapshot((db) => work({ db, accountId, actor, now: clock().toISOString() }));
}

/**
 * The one road for changes. Raising the account's version locks its row until commit, so an
 * account's transactions run one at a time and version order is commit order.
 */
export async function write<Result>(
  services: Services,
  actor: Actor,
  work: (ctx: WriteContext) => Promise<Result>,
): Promise<Result> {
  const { accountId } = actor;
  const events: ServerEvent[] = [];
  const jobs = new Map<string, QueuedJob>();

  function enqueue(next: Work, runAt?: Instant): void {
    const job = { ...next, accountId };
    // A delayed job has its own key, or it would swallow an immediate one queued after it.
    const key = runAt === undefined ? laneOf(job) : `${laneOf(job)}@${runAt.slice(0, 19)}`;
    jobs.set(key, { job, key, runAt });
  }

  const result = await services.database.transaction(async (db) => {
    const version = await raiseVersion(db, accountId);
    const now = services.clock().toISOString();
    const emit = (event: ServerEvent): void => void events.push(event);
    const { timing, vault } = services;

    const outcome = await work({
      db,
      accountId,
      actor,
      now,
      at: now,
      version,
      timing,
      vault,
      enqueue,
      emit,
    });
    for (const job of jobs.values()) await services.jobs.add(db, job);
    emit({ type: 'version', version });
    return outcome;
  });

  for (const event of events) services.events.publish(accountId, event);
  if (jobs.size > 0) services.events.jobsQueued();
  return result;
}

async function raiseVersion(db: Db, accountId: number): Promise<number> {
  const account = await db
    .updateTable('accounts')
    .set((eb) => ({ version: eb('version', '+', 1) }))
    .where('id', '=', accountId)
    .returning('version')
    .executeTakeFirst();
  if (!account) throw notFound('account');
  return account.version;
}
