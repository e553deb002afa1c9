import { byId, groupBy, unique } from '../domain/collections.ts';
import { isShipmentRefused } from '../domain/orders/exceptions.ts';
import { isOpen, OrderStatus } from '../domain/orders/status.ts';
import type { Instant } from '../domain/time.ts';
import type { Order } from '../domain/wire/order.ts';
import type { RowChanges } from './catch-up.ts';
import type { DeviceDb, OrderChunk } from './device-db.ts';

// The confirmed orders. Each lies in one place: a row, or a chunk once it is finished.
// Call these inside a transaction over `db.orderTables`.

/** Small, because shipping one order rewrites its chunk. */
const CHUNK_SIZE = 64;

const chunkKeyOf = (orderId: number): number => Math.floor(orderId / CHUNK_SIZE);

/** A cancelled order is not, as its box may still have to be unpacked. */
function isFinished(status: OrderStatus): boolean {
  return !isOpen(status) && status !== OrderStatus.Cancelled;
}

/** A refused shipment keeps its row, so that the exceptions are found without opening every chunk. */
function liesInChunk(order: Order): boolean {
  return isFinished(order.status) && !isShipmentRefused(order);
}

function unpack(chunk: OrderChunk | undefined): Order[] {
  return JSON.parse(chunk?.json ?? '[]') as Order[];
}

function pack(key: number, orders: Order[]): OrderChunk {
  return {
    key,
    json: JSON.stringify(orders),
    numbers: unique(orders.flatMap(({ number, external_id }) => [number, external_id])),
    version: Math.max(...orders.map(({ version }) => version)),
    closed_at: orders.flatMap(({ closed_at }) => closed_at ?? []).sort()[0],
  };
}

export async function saveOrders(db: DeviceDb, changes: RowChanges<Order>): Promise<void> {
  if (changes.size === 0) return;
  const unfinished = [...changes.values()].flatMap((order) =>
    order && !liesInChunk(order) ? order : [],
  );
  const staying = byId(unfinished);
  const rowIds = await db.orders.toCollection().primaryKeys();
  await db.orders.bulkDelete(rowIds.filter((id) => changes.has(id) && !staying.has(id)));
  await db.orders.bulkPut(unfinished);

  const hadRow = new Set(rowIds);
  const touchingChunks = [...changes].filter(([id]) => !(hadRow.has(id) && staying.has(id)));
  await saveInChunks(db, touchingChunks);
}

async function saveInChunks(db: DeviceDb, changes: [number, Order | null][]): Promise<void> {
  const groups = [...groupBy(changes, ([id]) => chunkKeyOf(id))];
  const stored = await db.orderChunks.bulkGet(groups.map(([key]) => key));
  const written: OrderChunk[] = [];
  const emptied: number[] = [];

  groups.forEach(([key, own], index) => {
    const changing = new Map(own);
    const before = unpack(stored[index]);
    const kept = before.filter(({ id }) => !changing.has(id));
    const added = own.flatMap(([, order]) => (order && liesInChunk(order) ? order : []));
    if (added.length === 0 && kept.length === before.length) return;
    if (added.length + kept.length === 0) emptied.push(key);
    else written.push(pack(key, [...kept, ...added]));
  });
  await db.orderChunks.bulkPut(written);
  await db.orderChunks.bulkDelete(emptied);
}

/** In the order of `ids`. One that is not there is left out. */
export async function storedOrders(db: DeviceDb, ids: readonly number[]): Promise<Order[]> {
  const rows = await db.orders.bulkGet([...ids]);
  const keys = unique(ids.filter((_id, index) => !rows[index]).map(chunkKeyOf));
  const finished = byId(
    keys.length > 0 ? (await db.orderChunks.bulkGet(keys)).flatMap(unpack) : [],
  );
  return ids.flatMap((id, index) => rows[index] ?? finished.get(id) ?? []);
}

export async function storedOrdersIn(
  db: DeviceDb,
  statuses: readonly OrderStatus[],
): Promise<Order[]> {
  const rows = await Promise.all(
    statuses.map((status) => db.orders.where('status').equals(status).toArray()),
  );
  const finished = statuses.some(isFinished) ? await db.orderChunks.toArray() : [];
  return [
    ...rows.flat(),
    ...finished.flatMap(unpack).filter(({ status }) => statuses.includes(status)),
  ];
}

/** The orders whose number, or whose id at their channel, is one of these. */
export async function storedOrdersCalled(db: DeviceDb, names: string[]): Promise<Order[]> {
  const [byNumber, byExternalId, chunks] = await Promise.all([
    db.orders.where('number').anyOf(names).toArray(),
    db.orders.where('external_id').anyOf(names).toArray(),
    db.orderChunks.where('numbers').anyOf(names).toArray(),
  ]);
  const finished = chunks
    .flatMap(unpack)
    .filter(({ number, external_id }) => names.includes(number) || names.includes(external_id));
  return [...byId([...byNumber, ...byExternalId, ...finished]).values()];
}

export async function storedOrdersClosedBefore(db: DeviceDb, time: Instant): Promise<Order[]> {
  const [rows, chunks] = await Promise.all([
    db.orders.where('closed_at').below(time).toArray(),
    db.orderChunks.where('closed_at').below(time).toArray(),
  ]);
  const finished = chunks.flatMap(unpack).filter(({ closed_at }) => (closed_at ?? time) < time);
  return [...rows, ...finished];
}

export async function newestOrderVersion(db: DeviceDb): Promise<number> {
  const newest = await Promise.all(
    db.orderTables.map((table) => table.orderBy('version').reverse().limit(1).keys()),
  );
  return Math.max(0, ...newest.flat().map(Number));
}
