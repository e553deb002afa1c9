import type { Device } from './device.ts';
import { drainOutbox, type DrainResult } from './drain-outbox.ts';
import { pullChanges, type PullProgress } from './pull.ts';

/** Sends the main app's outbox, and brings its mirror up to date. */
export function drain(device: Device, onProgress?: PullProgress): Promise<DrainResult> {
  return drainOutbox({ ...device, pushPath: '/api/sync/push' }, () =>
    pullChanges(device, onProgress),
  );
}
