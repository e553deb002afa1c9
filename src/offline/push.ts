import type { PushAnswer } from '../domain/wire/sync.ts';
import type { OutboxEntry } from './device-db.ts';
import type { Device, SyncFailure } from './device.ts';
import { recordReceipts, sendable, setEntryState } from './outbox.ts';
import type { Reply } from './transport.ts';

const BATCH_SIZE = 50;
const STRIKES_UNTIL_STUCK = 5;

/** Sends the outbox until nothing sendable is left. Null means that it got there. */
export async function pushOutbox({ db, transport, owner }: Device): Promise<SyncFailure | null> {
  // After a batch fails, entries go one at a time, to find out which of them is at fault.
  let batchSize = BATCH_SIZE;

  for (;;) {
    const batch = sendable(await db.outbox.toArray()).slice(0, batchSize);
    const [first] = batch;
    if (!first) return null;

    const body = {
      ...owner,
      mutations: batch.map(({ id, command, at, epoch }) => ({ id, ...command, at, epoch })),
    };
    const reply = await transport.call<Partial<PushAnswer>>('POST', '/api/sync/push', { body });

    if (reply.kind === 'ok') {
      const receipts = reply.body.results ?? [];
      if (!receipts.some(({ id }) => id === first.id)) return { kind: 'unreachable' };
      await recordReceipts(db, receipts);
    } else if (reply.kind === 'unreachable' || reply.kind === 'signed-out') {
      return reply;
    } else if (reply.kind === 'refused' && reply.code === 'wrong_user') {
      return { kind: 'wrong-user' };
    } else if (batch.length > 1) {
      batchSize = 1;
    } else {
      const state = stateAfterFault(first, reply);
      await setEntryState(db, first.id, state);
      if (state.kind === 'queued') return { kind: 'failing', message: reply.message };
    }
  }
}

function stateAfterFault(
  { state }: OutboxEntry,
  fault: Extract<Reply<never>, { message: string }>,
): OutboxEntry['state'] {
  const strikes = (state.kind === 'queued' ? state.strikes : 0) + 1;
  const mayPass = fault.kind === 'server-error' && strikes < STRIKES_UNTIL_STUCK;
  return mayPass ? { kind: 'queued', strikes } : { kind: 'stuck', message: fault.message };
}
