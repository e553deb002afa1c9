import { HOUR_MS } from '../domain/time.ts';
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

export type Drain = () => Promise<DrainResult>;

/** On a timer of its own, because a device that keeps retrying offline is never idle. */
async function forgetBuyers({ db, clock }: Device): Promise<void> {
  const now = await serverNow(db, clock);
  await forgetOldOrders(db, now);
  await eraseDueBuyerData(db, now);
}

/** Starts the mirror's chores, and gives the drain that the page asks for. */
export function startSync(device: Device, onProgress: PullProgress): Drain {
  const forget = (): void => void forgetBuyers(device).catch(console.warn);
  forget();
  setInterval(forget, HOUR_MS);

  let tidyTimer: ReturnType<typeof setTimeout> | undefined;
  return async () => {
    const result = await drain(device, onProgress);
    clearTimeout(tidyTimer);
    tidyTimer = setTimeout(() => void foldRecentProducts(device.db).catch(console.error), IDLE_MS);
    return result;
  };
}
