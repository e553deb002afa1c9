import { expect } from 'vitest';
import { sumOf } from '../../src/domain/collections.ts';
import { OrderStatus } from '../../src/domain/orders/status.ts';
import { OPENING_STOCK, trackingOf } from './business.ts';

const byId = (rows) => rows.toSorted((a, b) => a.id - b.id);
const column = (database, query) => database.prepare(query).pluck().all();

function applied({ commands }, name) {
  return [...commands.values()]
    .filter((command) => command.name === name && command.receipts[0]?.outcome === 'applied')
    .map(({ args }) => args);
}

/**
 * Whatever the server has said yes to is in its files. This is looked at right after each kill,
 * before a poll can fetch a lost order again.
 */
export function expectAcknowledgedStored(business, database) {
  const stored = new Set([
    ...column(database, 'select mutation_id from receipts'),
    ...column(database, "select channel_id || ' ' || external_id from orders"),
  ]);
  const acknowledged = [
    ...[...business.commands].filter(([, { receipts }]) => receipts.length > 0).map(([id]) => id),
    ...business.sales
      .filter((sale) => sale.isAcknowledged)
      .map(({ channel, id }) => `${channel} ${id}`),
    ...business.manualOrders
      .filter(({ answer }) => answer?.status === 200)
      .map(({ answer: { body } }) => `${body.order.channel} ${body.order.external_id}`),
  ];
  expect(
    acknowledged.filter((key) => !stored.has(key)),
    'acknowledged, and not stored',
  ).toEqual([]);
}

/** Every row that the server holds, as a new device would download it. */
export async function download(seller) {
  const all = { products: [], orders: [] };
  for (let page; !page || page.more;) {
    page = await seller.pull(page?.cursor);
    for (const table of Object.keys(all)) all[table].push(...page[table]);
  }
  return { products: byId(all.products), orders: byId(all.orders) };
}

export function expectEverySaleIsOneOrder({ sales, manualOrders }, { orders }) {
  const isManual = (order) => order.external_id.startsWith('script-');
  const inWords = ({ channel, buyer, sku, quantity }) => `${channel}: ${buyer} ${quantity} ${sku}`;
  const received = orders
    .filter((order) => !isManual(order))
    .flatMap(({ channel, detail, lines }) =>
      lines.map((line) => inWords({ ...line, channel, buyer: detail.shippingAddress.name })),
    );
  expect(received.sort(), 'orders from channels').toEqual(sales.map(inWords).sort());

  for (const { external_id, answer } of manualOrders) {
    const copies = orders.filter((order) => order.external_id === external_id).length;
    // A call that was cut off may or may not have had its effect.
    const allowed = answer ? { 200: [1], 507: [0] }[answer.status] : [0, 1];
    expect(allowed, `${external_id}, answered ${answer?.status}`).toContain(copies);
  }
}

export function expectEachCommandOnce(business, { orders }, database) {
  for (const [id, { receipts }] of business.commands)
    for (const receipt of receipts) expect(receipt, id).toEqual(receipts[0]);

  const outcomes = column(database, "select mutation_id || ' ' || outcome from receipts");
  const rejected = [...business.commands].filter(([, { receipts }]) => {
    return receipts[0]?.outcome === 'rejected';
  });
  expect(outcomes, 'receipts').toHaveLength(business.commands.size);
  for (const [id, { name }] of rejected) expect(name, `rejected ${id}`).toBe('order.setStatus');

  const queued = (name, key) =>
    [...business.commands.values()].flatMap((each) => (each.name === name ? each.args[key] : []));
  const reasons = column(
    database,
    "select reason from stock_movements where reason like '%-%-%-%'",
  );
  expect(reasons.sort(), 'adjustments').toEqual(queued('stock.adjust', 'reason').sort());
  const notes = orders.flatMap((order) => order.notes).filter(({ content }) => content === 'Note');
  expect(notes.map(({ client_id }) => client_id).sort(), 'notes').toEqual(
    queued('order.addNote', 'client_id').sort(),
  );
  for (const { orderId, to } of applied(business, 'order.setStatus')) {
    const { status } = orders.find(({ id }) => id === orderId);
    expect(status, `status of order ${orderId}`).toBeGreaterThanOrEqual(to);
  }
}

/** Worked out from what people did, without the ledger. */
export function expectStockAddsUp(business, { products, orders }) {
  const adjustments = [...business.commands.values()].filter(({ name }) => name === 'stock.adjust');
  for (const { id, sku, on_hand, quantity } of products) {
    const unitsIn = (some) =>
      sumOf(some, ({ lines: [line] }) => (line.sku === sku ? line.quantity : 0));
    const received =
      OPENING_STOCK + sumOf(adjustments, ({ args }) => (args.productId === id ? args.delta : 0));
    expect({ sku, on_hand, quantity }).toEqual({
      sku,
      on_hand: received - unitsIn(orders.filter(({ status }) => status === OrderStatus.Shipped)),
      quantity: received - unitsIn(orders),
    });
  }
}

export function expectChannelsRight({ stores }, { products, orders }) {
  for (const { platform, channel } of stores) {
    const { type, shop } = platform;
    expect([...shop.listings.values()], type).toMatchObject(
      products.map(({ sku, quantity }) => ({ sku, quantity })),
    );
    const told = [...shop.orders.values()]
      .filter(({ status }) => status === 'shipped')
      .map(({ address, tracking }) => `${address.name}: ${tracking.map(({ number }) => number)}`);
    const shipped = orders
      .filter((order) => order.channel === channel.id && order.status === OrderStatus.Shipped)
      .map((order) => `${order.detail.shippingAddress.name}: ${trackingOf(order)}`);
    expect(told.sort(), `shipments on ${type}`).toEqual(shipped.sort());
  }
}

export async function expectDevicesInStep({ devices }, { products, orders }) {
  for (const device of devices) {
    expect(await device.db.outbox.toArray()).toEqual([]);
    expect(await device.products()).toEqual(products);
    expect(await device.orders()).toEqual(orders);
  }
}

/** The errors in a log, but for those of a full disk, which also cuts lines short. */
export function otherErrorsIn(log) {
  return log
    .split(/(?=\{"level":)/)
    .filter((line) => /^\{"level":[56]0.*\}\n$/.test(line) && !/SQLITE_(FULL|IOERR)/.test(line));
}
