import { DEFAULT_CONFIG } from '../../domain/accounts/config.ts';
import { sumOf } from '../../domain/collections.ts';
import { isOpen, OrderStatus } from '../../domain/orders/status.ts';
import { boxOf, isComplete, namesIn, type Step } from '../../domain/packing/box.ts';
import { linesToPack } from '../../domain/packing/contents.ts';
import { DAY_MS } from '../../domain/time.ts';
import type { Order } from '../../domain/wire/order.ts';
import type { DeviceDb } from '../device-db.ts';
import { readProductsOn } from '../packing.ts';
import type { Bench, BoxProgress } from './state.ts';

/** After this long nobody knows any more what is in a half-packed box. */
const PROGRESS_KEPT_MS = 7 * DAY_MS;

export function isPackable({ status, detail }: Order): boolean {
  return status === OrderStatus.Ready && detail.fulfilledBy === 'seller';
}

/** Whether this station counted the box and closed it. */
export function isPackedHere({ order, progress, box }: Bench): boolean {
  return order.status === OrderStatus.Packed && progress.steps.length > 0 && isComplete(box);
}

function withBox({ order, lines, progress, sort }: Omit<Bench, 'box'>): Bench {
  const box = boxOf(lines, progress.steps, { sort, names: progress.names });
  return { order, lines, sort, box, progress: { ...progress, names: namesIn(box) } };
}

/** An order with what it needs, and with the given counts or else those that were stored. */
export async function readBench(db: DeviceDb, order: Order, given?: BoxProgress): Promise<Bench> {
  const [products, stored, mirror] = await Promise.all([
    readProductsOn(db, [order]),
    given ?? db.boxes.get(order.id),
    db.state.get('mirror'),
  ]);
  const { packing_sort: sort } = mirror?.download?.config ?? DEFAULT_CONFIG;
  const shipped = sumOf(order.lines, (line) => line.shipped);
  const fresh = { orderId: order.id, revision: order.revision, shipped, steps: [], names: {} };
  // After a part shipment, what was counted has left, and the next box is empty.
  const hasLeft = stored !== undefined && isOpen(order.status) && shipped > stored.shipped;
  const progress = { ...fresh, touchedAtMs: 0, ...(!hasLeft && stored), open: true };
  return withBox({ order, lines: linesToPack(order, products), progress, sort });
}

export function withSteps(bench: Bench, steps: Step[]): Bench {
  return withBox({ ...bench, progress: { ...bench.progress, steps } });
}

/** Stores the counts of the open order, and keeps those of one left unfinished. False if it could not. */
export async function saveProgress(
  db: DeviceDb,
  before: Bench | undefined,
  open: Bench | undefined,
  touchedAtMs: number,
): Promise<boolean> {
  async function save(): Promise<void> {
    if (before && before.order.id !== open?.order.id) {
      const unfinished = before.progress.steps.length > 0 && isUnpacked(before.order);
      if (unfinished) await db.boxes.put({ ...before.progress, open: false, touchedAtMs });
      else await db.boxes.delete(before.order.id);
    }
    if (open) await db.boxes.put({ ...open.progress, touchedAtMs });
  }
  try {
    await db.withReconnect(() => db.transaction('rw', db.boxes, save));
    return true;
  } catch {
    return false;
  }
}

function isUnpacked({ status }: Order): boolean {
  return isOpen(status) && status !== OrderStatus.Packed;
}

/** The id of the order that was on the screen last. Stale counts are dropped on the way. */
export async function lastOpenOrder(db: DeviceDb, nowMs: number): Promise<number | undefined> {
  await db.boxes.filter(({ touchedAtMs }) => touchedAtMs < nowMs - PROGRESS_KEPT_MS).delete();
  return (await db.boxes.filter(({ open }) => open).sortBy('touchedAtMs')).at(-1)?.orderId;
}
