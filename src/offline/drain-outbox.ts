import type { SyncOutcome } from './device.ts';
import { sendable } from './outbox.ts';
import { pushOutbox, type Sender } from './push.ts';

type Pull = () => Promise<SyncOutcome>;

export interface DrainResult {
  outcome: SyncOutcome;
  /** Something in the outbox still needs the server, and no person has to act first. */
  waiting: boolean;
}

/**
 * Pushes, then pulls. Two drains at once do no harm, because receipts make a repeat a no-op and a
 * pull commits only onto the cursor that it started from. The lock just spares the network.
 */
export function drainOutbox<Command>(sender: Sender<Command>, pull: Pull): Promise<DrainResult> {
  const { db } = sender;
  return exclusively(db.name, () =>
    db.withReconnect(async () => {
      const outcome = await pushThenPull(sender, pull);
      const entries = await db.outbox.toArray();
      return {
        outcome,
        waiting:
          (await sendable(db)).length > 0 || entries.some(({ state }) => state.kind === 'applied'),
      };
    }),
  );
}

async function pushThenPull<Command>(sender: Sender<Command>, pull: Pull): Promise<SyncOutcome> {
  const failure = await pushOutbox(sender);
  if (failure && failure.kind !== 'failing') return failure;
  // One entry that upsets the server is no reason to go without news.
  const pulled = await pull();
  return pulled.kind === 'synced' ? (failure ?? pulled) : pulled;
}

function exclusively<Result>(name: string, work: () => Promise<Result>): Promise<Result> {
  const locks = (globalThis as { navigator?: { locks?: LockManager } }).navigator?.locks;
  return locks ? (locks.request(`${name}:drain`, work) as Promise<Result>) : work();
}
