import { MAX_PENDING_IDS } from '../../domain/sync/limits.ts';
import type { Clock } from '../../domain/time.ts';
import type { TimeLogCommand, TimeLogPull } from '../../domain/wire/time-log.ts';
import type { SyncOutcome } from '../device.ts';
import { drainOutbox, type DrainResult } from '../drain-outbox.ts';
import type { Owner } from '../outbox-db.ts';
import { settleOutbox } from '../outbox.ts';
import { failureOf, pushOutbox, type Sender } from '../push.ts';
import type { Transport } from '../transport.ts';
import type { LoggerDb } from './logger-db.ts';
import { resendLost } from './resend-lost.ts';

export interface Logger {
  owner: Owner;
  db: LoggerDb;
  transport: Transport;
  clock: Clock;
}

function senderOf(logger: Logger): Sender<TimeLogCommand> {
  return { ...logger, pushPath: '/api-token/sync/push' };
}

export function drainLogger(logger: Logger): Promise<DrainResult> {
  return drainOutbox(senderOf(logger), () => pullTimeLogs(logger));
}

/** All that a push key can do. False if trying again later may help. */
export async function pushLogger(logger: Logger): Promise<boolean> {
  const failure = await logger.db.withReconnect(() => pushOutbox(senderOf(logger)));
  return failure?.kind !== 'unreachable' && failure?.kind !== 'failing';
}

async function pullTimeLogs({ owner, db, transport, clock }: Logger): Promise<SyncOutcome> {
  const from = (await db.lastPull())?.cursor;
  const asked = await db.outbox.limit(MAX_PENDING_IDS).toArray();
  const body = { ...owner, cursor: from, pending: asked.map(({ id }) => id) };
  const sentAtMs = clock().getTime();
  const reply = await transport.call<TimeLogPull>('POST', '/api-token/sync/pull', { body });
  if (reply.kind !== 'ok') return failureOf(reply);

  const page = reply.body;
  if (typeof page.cursor !== 'string') return { kind: 'unreachable' };
  const { cursor, epoch, reset } = page;
  const clockOffsetMs = Date.parse(page.serverTime) - sentAtMs;

  await db.transaction('rw', db.tables, async () => {
    // Another tab has pulled meanwhile, and may have newer rows than these.
    if ((await db.lastPull())?.cursor !== from) return;
    if (reset) {
      await resendLost(db, page);
      await db.timeLogs.clear();
    }
    await db.timeLogs.bulkPut(page.timeLogs);
    await db.timeLogs.bulkDelete(page.deletions);
    await db.state.put({ key: 'mirror', download: { cursor, epoch, clockOffsetMs } });
    await settleOutbox(db, page, asked);
  });
  return { kind: 'synced', reset };
}
