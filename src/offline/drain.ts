import type { Device, SyncOutcome } from './device.ts';
import { sendable } from './outbox.ts';
import { pullChanges, type PullProgress } from './pull.ts';
import { pushOutbox } from './push.ts';

export interface DrainResult {
  outcome: SyncOutcome;
  /** Something in the outbox still needs the server, and no person has to act first. */
  waiting: boolean;
}

/**
 * Pushes, then pulls. Two drains at once do no harm, because receipts make a repeat a no-op and a
 * pull commits only onto the cursor that it started from. The lock just spares the network.
 */
export function drain(device: Device, onProgress?: PullProgress): Promise<DrainResult> {
  const { db } = device;
  return exclusively(db.name, () =>
    db.withReconnect(async () => {
      const outcome = await pushThenPull(device, onProgress);
      const entries = await db.outbox.toArray();
      return {
        outcome,
        waiting:
          sendable(entries).length > 0 || entries.some(({ state }) => state.kind === 'applied'),
      };
    }),
  );
}

async function pushThenPull(device: Device, onProgress?: PullProgress): Promise<SyncOutcome> {
  const failure = await pushOutbox(device);
  if (failure && failure.kind !== 'failing') return failure;
  // One entry that upsets the server is no reason to go without news.
  const pulled = await pullChanges(device, onProgress);
  return pulled.kind === 'synced' ? (failure ?? pulled) : pulled;
}

function exclusively<Result>(name: string, work: () => Promise<Result>): Promise<Result> {
  const locks = (globalThis as { navigator?: { locks?: LockManager } }).navigator?.locks;
  return locks ? (locks.request(`${name}:drain`, work) as Promise<Result>) : work();
}
