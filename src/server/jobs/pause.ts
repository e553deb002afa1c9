import { setTimeout } from 'node:timers/promises';

/**
 * Call between the batches of long work. A request takes several turns of the event loop, to be
 * accepted, read and compressed, so yielding only one would make it wait for a batch at each.
 */
export function letRequestsIn(): Promise<void> {
  return setTimeout(2);
}
