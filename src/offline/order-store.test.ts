import { Dexie } from 'dexie';
import { IDBFactory, IDBKeyRange } from 'fake-indexeddb';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { isOpen, OrderStatus } from '../domain/orders/status.ts';
import { DeviceDb } from './device-db.ts';
import {
  findOrdersByNumber,
  forgetOldOrders,
  readAllOrders,
  readOrders,
  readOrdersIn,
} from './mirror.ts';
import { newestOrderVersion, saveOrders } from './order-store.ts';

Dexie.dependencies.IDBKeyRange = IDBKeyRange;

const { Ready, Shipped, Cancelled, Returned } = OrderStatus;
/** Some share a chunk, and some do not. */
const IDS = [1, 2, 63, 64, 65, 200];

const newDb = () =>
  new DeviceDb({ accountId: 'a', userId: 'u' }, { indexedDB: new IDBFactory(), IDBKeyRange });

const order = (id, status, version = 1, closed_at = '2026-03-01T00:00:00.000Z') => ({
  id,
  status,
  version,
  number: `#N${id}`,
  external_id: `x${id}`,
  closed_at: isOpen(status) ? null : closed_at,
});

const save = (db, changes) =>
  db.transaction('rw', db.orderTables, () => saveOrders(db, new Map(changes)));

const ascending = (orders) => orders.toSorted((a, b) => a.id - b.id);

test('through any changes, every way of reading finds each order once, as it last was', async () => {
  const change = fc.tuple(
    fc.constantFrom(...IDS),
    fc.constantFrom(Ready, Shipped, Cancelled, Returned, null),
  );
  const pulls = fc.array(fc.array(change, { maxLength: 5 }), { maxLength: 6 });

  const property = fc.asyncProperty(pulls, async (steps) => {
    const db = newDb();
    const current = new Map();
    for (const [version, step] of steps.entries()) {
      const changes = step.map(([id, status]) => [id, status && order(id, status, version)]);
      for (const [id, each] of changes) current.set(id, each);
      await save(db, changes);
    }

    const all = ascending([...current.values()].filter(Boolean));
    expect(await readAllOrders(db)).toEqual(all.toReversed());
    expect(await readOrders(db, IDS)).toEqual(all);
    expect(ascending(await readOrdersIn(db, [Ready, Shipped]))).toEqual(
      all.filter(({ status }) => status === Ready || status === Shipped),
    );
    expect(await newestOrderVersion(db)).toBe(Math.max(0, ...all.map(({ version }) => version)));
    expect(await findOrdersByNumber(db, 'n2')).toEqual(all.filter(({ id }) => id === 2));
    expect(await findOrdersByNumber(db, 'X64')).toEqual(all.filter(({ id }) => id === 64));
  });
  await fc.assert(property, { seed: 1 });
});

test('an order is forgotten a month after it closed, and its neighbours stay', async () => {
  const db = newDb();
  const recent = '2026-03-20T00:00:00.000Z';
  const orders = [
    order(1, Shipped),
    order(2, Shipped, 1, recent),
    order(3, Cancelled),
    order(4, Ready),
    order(200, Returned),
  ];
  await save(
    db,
    orders.map((each) => [each.id, each]),
  );

  await forgetOldOrders(db, '2026-04-10T00:00:00.000Z');
  expect((await readAllOrders(db)).map(({ id }) => id)).toEqual([4, 2]);
  expect(await db.orderChunks.count()).toBe(1);
});
