import { randomUUID } from 'node:crypto';
import { expect } from 'vitest';
import { nextStatuses, ORDER_STATUSES, OrderStatus } from '../../src/domain/orders/status.ts';
import { readOrdersIn } from '../../src/offline/mirror.ts';
import { foldRecentProducts } from '../../src/offline/product-store.ts';
import { Random } from '../../src/simulators/random.ts';
import { test } from '../support/api-test.ts';
import { nodeDevice } from '../support/node-device.ts';

const USUAL_SEEDS = process.env.TEST_POSTGRES_URL ? [3] : [1, 2];
const SEEDS = process.env.SIMULATION_SEED ? [Number(process.env.SIMULATION_SEED)] : USUAL_SEEDS;
const STEPS = 300;
const PERMISSIONS = [
  'ProductView',
  'ProductEdit',
  'QuantityEdit',
  'OrderView',
  'PriceView',
  'CostView',
  'ValueView',
  'PiiView',
];
const OPENING_STOCK = 20;

/** Drops, doubles and delays. A delayed request reaches the server steps after its sender gave up. */
function badNetwork(random, world) {
  const lost = () => Promise.reject(new Error('lost'));
  const faults = {
    dropRequest: lost,
    dropResponse: (send) => send().then(lost),
    double: async (send) => (await Promise.all([send(), send()]))[1],
    delay: (send) => (world.delayed.push(send), lost()),
    gateway: () => new Response('Bad gateway', { status: 502 }),
    portal: () => new Response('<html>Welcome to the Wi-Fi</html>'),
  };
  return (send) => {
    if (world.healed || random.chance(0.6)) return send();
    const name = random.pick(Object.keys(faults));
    world.faultsSeen.add(name);
    return faults[name](send);
  };
}

/** Something that a person might do, judged only by what their own device shows. */
async function randomCommand(random, device, products) {
  const productId = random.pick(products).id;
  const orders = await readOrdersIn(device.db, ORDER_STATUSES);
  const order = random.pick(orders);
  const moves = nextStatuses(order.status).filter(
    (status) => status <= OrderStatus.Shipped || random.chance(0.15),
  );

  if (moves.length > 0 && random.chance(0.5)) {
    return [
      'order.setStatus',
      { orderId: order.id, from: order.status, to: random.pick(moves), revision: order.revision },
    ];
  }
  return random.pick([
    ['stock.adjust', { productId, delta: random.pick([-3, -1, 1, 2, 5]), reason: randomUUID() }],
    ['stock.adjust', { productId, delta: random.pick([0, 1]), reason: randomUUID() }],
    ['product.update', { productId, changes: { location: `A${random.between(1, 99)}` } }],
    ['order.addNote', { orderId: order.id, client_id: randomUUID(), content: 'Note' }],
  ]);
}

test.for(SEEDS)(
  'three devices on a bad network converge with the server (seed %i)',
  async (seed, { ownServer }) => {
    const random = new Random(seed);
    const server = await ownServer();
    const seller = await server.seller();
    const stocked = [];
    for (const sku of ['A', 'B', 'C', 'D'])
      stocked.push(await seller.addProduct(sku, OPENING_STOCK));
    const products = [
      ...stocked,
      await seller.addPack('KIT', [
        [stocked[0], 2],
        [stocked[1], 1],
      ]),
    ];
    for (let count = 0; count < 8; count++)
      await seller.addOrder(random.pick(products), random.between(1, 3));

    const world = { healed: true, delayed: [], faultsSeen: new Set() };
    const devices = [];
    for (let count = 0; count < 3; count++) {
      const user = await server.colleague(seller, PERMISSIONS);
      devices.push(
        Object.assign(nodeDevice(user, badNetwork(new Random(seed * 100 + count), world)), {
          user,
        }),
      );
      await devices.at(-1).drain();
    }

    /** A person logs in again when the app asks them to. */
    async function sync(device) {
      const result = await device.drain();
      if (result.outcome.kind === 'signed-out') await device.user.logIn(device.user.credentials);
      return result;
    }
    const deliver = (sends) => Promise.allSettled(sends.map((send) => send()));

    const queued = new Map();
    const actions = [
      [
        45,
        async (device) => {
          const [name, args] = await randomCommand(random, device, products);
          queued.set(await device.queue(name, args), { name, args });
        },
      ],
      [22, sync],
      [6, () => Promise.all(devices.map(sync))],
      [5, (device) => Promise.all([device.drain(), device.drain()])],
      [7, () => deliver(world.delayed.splice(random.between(0, world.delayed.length), 2))],
      [6, () => seller.addOrder(random.pick(products), random.between(1, 3))],
      [3, (device) => foldRecentProducts(device.db)],
      [3, (device) => server.endSignIns(device.user)],
      [2, (device) => device.user.cookies.delete('packhouse_csrf')],
    ].flatMap(([weight, action]) => Array(weight).fill(action));

    world.healed = false;
    for (let step = 1; step <= STEPS; step++) {
      await random.pick(actions)(random.pick(devices));
      if (step % 70 === 0)
        await Promise.all([...devices.map((device) => device.drain()), server.restart()]);
    }

    world.healed = true;
    await deliver(world.delayed);
    for (const device of [...devices, ...devices]) {
      for (let tries = 0; tries < 5 && (await sync(device)).outcome.kind !== 'synced'; tries++);
    }

    const receipts = await server.db.selectFrom('receipts').selectAll().execute();
    expect(receipts.map(({ mutation_id }) => mutation_id).sort()).toEqual(
      [...queued.keys()].sort(),
    );

    const truth = await seller.pull();
    const rejectedOnDevices = [];
    for (const device of devices) {
      expect(await device.db.outbox.toArray()).toEqual([]);
      expect(await device.products()).toEqual(truth.products.toSorted((a, b) => a.id - b.id));
      expect(await device.orders()).toEqual(truth.orders.toSorted((a, b) => a.id - b.id));
      rejectedOnDevices.push(...(await device.db.rejections.toCollection().primaryKeys()));
    }

    const idsOf = (outcome) =>
      receipts
        .filter((receipt) => receipt.outcome === outcome)
        .map(({ mutation_id }) => mutation_id);
    expect(rejectedOnDevices.sort()).toEqual(idsOf('rejected').sort());

    // Stock is worked out again here from the applied commands and the orders, without the ledger.
    const applied = idsOf('applied').map((id) => queued.get(id));
    const perUnit = (line, product) =>
      line.product_id === product.id
        ? 1
        : line.sku === 'KIT'
          ? ({ A: 2, B: 1 }[product.sku] ?? 0)
          : 0;
    for (const product of stocked) {
      const adjusted = applied
        .filter(({ name, args }) => name === 'stock.adjust' && args.productId === product.id)
        .map(({ args }) => args.delta);
      const shipped = truth.orders
        .filter((order) => order.shipped_at)
        .map(({ lines: [line] }) => -line.quantity * perUnit(line, product));
      expect((await seller.stock(product)).on_hand).toBe(
        [...adjusted, ...shipped].reduce((sum, delta) => sum + delta, OPENING_STOCK),
      );
    }
    expect(truth.orders.flatMap(({ notes }) => notes)).toHaveLength(
      applied.filter(({ name }) => name === 'order.addNote').length,
    );
    expect(await server.faults()).toEqual([]);

    expect(world.faultsSeen.size).toBe(6);
    expect(Math.min(applied.length, rejectedOnDevices.length)).toBeGreaterThan(5);
  },
);
