import type { PushAnswer } from '../domain/wire/sync.ts';
import type { SyncFailure } from './device.ts';
import type { EntryState, OutboxDb, Owner } from './outbox-db.ts';
import { recordReceipts, sendable, setEntryState } from './outbox.ts';
import type { Reply, Transport } from './transport.ts';

const BATCH_SIZE = 50;
const STRIKES_UNTIL_STUCK = 5;

/** An outbox, and the way to the server for it. */
export interface Sender<Command> {
  owner: Owner;
  db: OutboxDb<Command>;
  transport: Transport;
  pushPath: string;
}

/** Sends the outbox until nothing sendable is left. Null means that it got there. */
export async function pushOutbox<Command>({
  db,
  transport,
  owner,
  pushPath,
}: Sender<Command>): Promise<SyncFailure | null> {
  // After a batch fails, entries go one at a time, to find out which of them is at fault.
  let batchSize = BATCH_SIZE;

  for (;;) {
    const batch = (await sendable(db)).slice(0, batchSize);
    const [first] = batch;
    if (!first) return null;

    const body = {
      ...owner,
      mutations: batch.map(({ id, command, at, epoch }) => ({ id, ...command, at, epoch })),
    };
    const reply = await transport.call<Partial<PushAnswer>>('POST', pushPath, { body });

    if (reply.kind === 'ok') {
      const receipts = reply.body.results ?? [];
      if (!receipts.some(({ id }) => id === first.id)) return { kind: 'unreachable' };
      await recordReceipts(db, receipts);
    } else if (reply.kind === 'unreachable' || reply.kind === 'signed-out') {
      return reply;
    } else if (reply.kind === 'refused' && reply.code === 'wrong_user') {
      return { kind: 'wrong-user' };
    } else if (reply.kind === 'server-error' && reply.isPassing) {
      return failureOf(reply);
    } else if (batch.length > 1) {
      batchSize = 1;
    } else {
      const state = stateAfterFault(first.state, reply);
      await setEntryState(db, first.id, state);
      if (state.kind === 'queued') return { kind: 'failing', message: reply.message };
    }
  }
}

function stateAfterFault(
  state: EntryState,
  fault: Extract<Reply<never>, { message: string }>,
): EntryState {
  const strikes = (state.kind === 'queued' ? state.strikes : 0) + 1;
  const mayPass = fault.kind === 'server-error' && strikes < STRIKES_UNTIL_STUCK;
  return mayPass ? { kind: 'queued', strikes } : { kind: 'stuck', message: fault.message };
}

export function failureOf(reply: Exclude<Reply<never>, { kind: 'ok' }>): SyncFailure {
  if (reply.kind === 'unreachable' || reply.kind === 'signed-out') return reply;
  if (reply.kind === 'refused' && reply.code === 'wrong_user') return { kind: 'wrong-user' };
  return { kind: 'failing', message: reply.message };
}
