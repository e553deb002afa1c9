import { expose } from 'comlink';
import { HOUR_MS } from '../domain/time.ts';
import { browserDevice } from '../offline/browser-device.ts';
import type { Owner } from '../offline/device-db.ts';
import type { Device } from '../offline/device.ts';
import type { DrainResult } from '../offline/drain-outbox.ts';
import { drain } from '../offline/drain.ts';
import { eraseDueBuyerData } from '../offline/erase-buyer-data.ts';
import { forgetOldOrders } from '../offline/mirror.ts';
import { serverNow } from '../offline/outbox.ts';
import { foldRecentProducts } from '../offline/product-store.ts';
import type { PullProgress } from '../offline/pull.ts';

/** Tidying waits until no drain has ended for this long. */
const IDLE_MS = 20_000;

let session: { device: Device; onProgress: PullProgress } | undefined;
let tidyTimer: ReturnType<typeof setTimeout> | undefined;

/** On a timer of its own, because a device that keeps retrying offline is never idle. */
async function forgetBuyers({ db, clock }: Device): Promise<void> {
  const now = await serverNow(db, clock);
  await forgetOldOrders(db, now);
  await eraseDueBuyerData(db, now);
}

/** The page's drain runs here, so that parsing and storing a large download never blocks the screen. */
const api = {
  open(owner: Owner, onProgress: PullProgress): void {
    const device = browserDevice(owner);
    session = { device, onProgress };
    const forget = (): void => void forgetBuyers(device).catch(console.warn);
    forget();
    setInterval(forget, HOUR_MS);
  },
  async drain(): Promise<DrainResult> {
    if (!session) throw new Error('The sync worker has not been opened.');
    const { device, onProgress } = session;
    const result = await drain(device, onProgress);
    clearTimeout(tidyTimer);
    tidyTimer = setTimeout(() => void foldRecentProducts(device.db).catch(console.error), IDLE_MS);
    return result;
  },
};

export type SyncWorker = typeof api;

expose(api);
