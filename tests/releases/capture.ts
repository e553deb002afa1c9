// Stores what this version leaves behind, for every later one to open: `npm run release:capture`.
import { randomUUID } from 'node:crypto';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { OrderStatus } from '../../src/domain/orders/status.ts';
import { tally } from '../../src/offline/tallies.ts';
import { backUp } from '../../src/server/backups/backup.ts';
import { APP_VERSION } from '../../src/server/version.ts';
import { startDemoShop } from '../../src/simulators/demo/shop.ts';
import { eventually } from '../support/eventually.ts';
import { logoForm } from '../support/images.ts';
import { nodeDevice } from '../support/node-device.ts';
import { pair, phoneOf } from '../support/phone.ts';
import { TestServer } from '../support/server.ts';
import { dumpStore } from './device-store.ts';
import { interfaceOf } from './interface.ts';
import { SECRET_KEY, store } from './stored.ts';

const { Ready, Packed } = OrderStatus;

/** The demo shop as a real account, with its channels paused because their simulators will be gone. */
async function openShop(server) {
  const { db } = server;
  const demo = await startDemoShop(server.services);
  const due = db.selectFrom('listings').select('id').where('push_version', 'is not', null);
  await eventually(async () => !(await due.executeTakeFirst()));
  await db.updateTable('channels').set({ paused: 1 }).execute();
  await db.updateTable('accounts').set({ is_demo: 0 }).execute();
  await eventually(async () => (await server.services.jobs.depth()).running === 0);
  await demo.stop();

  const seller = await server.colleague({ ids: demo.owner }, [], { role: 'owner' });
  await seller.post('/api/configurations/batch', logoForm());
  await seller.importFile('SKU,Title,Quantity\nCAFÉ-1,"Tasse à café, 25 cl",12');
  return seller;
}

/** A tablet that went offline with a rejection, a command of every kind, a half-packed box and a half-done count. */
async function tabletOf(seller) {
  const device = nodeDevice(seller);
  await device.drain();
  const [first, second, third] = await device.db.orders.where({ status: Ready }).toArray();
  const product = (await device.products()).at(-1);
  const purchase = (await device.db.purchaseOrders.toArray()).find(
    ({ draft, completed_on }) => !draft && !completed_on,
  );
  const [orderId, productId, [line]] = [first.id, product.id, purchase.lines];
  const commands = {
    'order.setStatus': { orderId, from: Ready, to: Packed, revision: first.revision },
    'order.addNote': { orderId, client_id: randomUUID(), content: 'Wrapped twice' },
    'order.addTracking': { orderId, client_id: randomUUID(), number: '9400100000000000000000' },
    'order.confirmLeft': { orderId: third.id },
    'stock.count': { productId, count: 9, countedAt: new Date().toISOString() },
    'stock.adjust': { productId, delta: -1, reason: 'Chipped' },
    'product.update': { productId, changes: { location: 'Z9' } },
    'purchaseOrder.receive': {
      purchaseOrderId: purchase.id,
      lines: [{ lineId: line.id, quantity: 1, receivedBefore: line.received }],
    },
  };

  await device.queue('stock.adjust', { productId: 1e9, delta: 1 });
  await device.drain();
  for (const [name, args] of Object.entries(commands)) await device.queue(name, args);
  await tally(device.db, device.clock, { area: 'Z', product }, { count: 3 });
  const box = {
    revision: second.revision,
    steps: [],
    names: {},
    open: true,
    touchedAtMs: Date.now(),
  };
  await device.db.boxes.put({ orderId: second.id, ...box });
  return dumpStore(device.db);
}

async function loggerOf(server, seller) {
  const pairing = await pair(server, seller);
  const phone = phoneOf(server, pairing);
  const [sent, waiting] = [randomUUID(), randomUUID()];
  const log = { project: 'Shop', task: 'Photos', start: '2026-03-02T14:00:00.000Z', end: null };
  await phone.queue('timeLog.create', { ...log, client_id: sent });
  await phone.drain();
  await phone.queue('timeLog.update', {
    client_id: sent,
    changes: { end: '2026-03-02T15:00:00.000Z' },
  });
  await phone.queue('timeLog.markBilled', { client_id: sent });
  await phone.queue('timeLog.create', { ...log, client_id: waiting });
  return { owner: pairing.owner, tokenStr: pairing.tokenStr, store: await dumpStore(phone.db) };
}

const server = await TestServer.start({ secretKey: SECRET_KEY });
try {
  const seller = await openShop(server);
  const devices = { phone: await loggerOf(server, seller), tablet: await tabletOf(seller) };
  const file = join(server.place.dataDir, 'backup');
  await backUp(server.services.database, file);

  store(APP_VERSION, 'database.sqlite', readFileSync(file));
  store(APP_VERSION, 'devices.json', {
    ...devices,
    credentials: seller.credentials,
    at: new Date().toISOString(),
  });
  store(APP_VERSION, 'interface.json', await interfaceOf(seller));
} finally {
  await server.stop();
}
