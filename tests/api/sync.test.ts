import { randomUUID } from 'node:crypto';
import { describe, expect } from 'vitest';
import { OrderStatus } from '../../src/domain/orders/status.ts';
import { addMs, DAY_MS, HOUR_MS } from '../../src/domain/time.ts';
import { systemActor, write } from '../../src/server/context.ts';
import { adjustStock } from '../../src/server/features/stock/commands.ts';
import { pruneTombstones } from '../../src/server/features/sync/tombstones.ts';
import { LiveCatalogue } from '../../src/workers/catalogue/live-catalogue.ts';
import { test } from '../support/api-test.ts';
import { eventually, gate } from '../support/eventually.ts';
import { nodeDevice } from '../support/node-device.ts';
import { POSTGRES_URL } from '../support/place.ts';
import { Seller } from '../support/seller.ts';

const { Ready, Packed, Shipped, Cancelled } = OrderStatus;
const adjust = (product, delta) => ({
  name: 'stock.adjust',
  args: { productId: product.id, delta },
});
const sheetOf = (count) =>
  ['SKU,Title', ...Array.from({ length: count }, (_, index) => `P${index},Product ${index}`)].join(
    '\n',
  );

async function plainProducts(seller) {
  const products = [];
  for (let page = { more: true }; page.more; products.push(...page.products))
    page = await seller.pull(page.cursor);
  return products.sort((a, b) => a.id - b.id);
}

describe('push', () => {
  test('a repeated id gets the stored receipt and no second effect, even when sent at once', async ({
    seller,
  }) => {
    const mug = await seller.addProduct('MUG', 10);
    const mutation = { id: randomUUID(), ...adjust(mug, -1) };
    const [first, second] = await Promise.all([
      seller.push(mutation),
      seller.push(mutation, mutation),
    ]);

    expect(second).toEqual([first[0], first[0]]);
    expect(await seller.quantity(mug)).toBe(9);
  });

  test('an unknown name, bad arguments and a refusal are rejected alone', async ({ seller }) => {
    const mug = await seller.addProduct('MUG', 10);
    const receipts = await seller.push(
      { name: 'constructor' },
      adjust(mug, 'many'),
      adjust({ id: 987654 }, 1),
      adjust(mug, 5),
    );

    expect(receipts.map(({ outcome, code }) => code ?? outcome)).toEqual([
      'unknown_command',
      'invalid_input',
      'not_found',
      'applied',
    ]);
    expect(receipts[1].message).toMatch(/^delta:/);
    expect(await seller.quantity(mug)).toBe(15);
  });

  test('a stale Packed does not un-ship an order, and a status already reached is a success', async ({
    seller,
  }) => {
    const order = await seller.addOrder(await seller.addProduct('MUG', 10));
    await seller.mark(order, Shipped);
    const move = (to) => seller.command('order.setStatus', { orderId: order.id, from: Ready, to });

    expect(await move(Packed)).toMatchObject({
      code: 'status_changed',
      message: 'The order is now Shipped, so it was not marked Packed.',
    });
    expect(await move(Shipped)).toMatchObject({ outcome: 'applied' });
    expect((await seller.order(order)).history.map(({ status }) => status)).toEqual([
      Ready,
      Shipped,
    ]);
  });

  test('"It already left" posts the stock of a cancelled order, once', async ({ seller }) => {
    const mug = await seller.addProduct('MUG', 10);
    const order = await seller.addOrder(mug, 2);
    await seller.mark(order, Cancelled);
    for (let twice = 0; twice < 2; twice++)
      await seller.command('order.confirmLeft', { orderId: order.id });

    expect(await seller.stock(mug)).toEqual({ quantity: 8, on_hand: 8, reserved: 0 });
    expect((await seller.order(order)).status).toBe(Cancelled);
  });

  test('a note is created once under its client id', async ({ seller }) => {
    const order = await seller.addOrder(await seller.addProduct('MUG', 10));
    const note = {
      name: 'order.addNote',
      args: { orderId: order.id, client_id: randomUUID(), content: 'Fragile' },
    };
    await seller.push(note, note);
    expect((await seller.order(order)).notes).toMatchObject([
      { content: 'Fragile', author_type: 'user' },
    ]);
  });

  test('of two edits to a field the later wins, whichever arrives first', async ({ seller }) => {
    const mug = await seller.addProduct('MUG');
    await seller.put(`/api/products/${mug.id}`, { title: 'Later, at the desk' });
    const changes = { title: 'Earlier, offline', location: 'A1' };
    await seller.command(
      'product.update',
      { productId: mug.id, changes },
      { at: addMs(mug.created_at, -HOUR_MS) },
    );

    expect(await seller.product(mug)).toMatchObject({
      title: 'Later, at the desk',
      detail: { location: 'A1' },
    });
  });

  test('a push or pull that names somebody else is refused whole', async ({ server, seller }) => {
    const mug = await seller.addProduct('MUG', 10);
    const colleague = await server.colleague(seller, ['QuantityEdit']);
    const mutations = [{ id: randomUUID(), ...adjust(mug, -1) }];

    for (const path of ['/api/sync/push', '/api/sync/pull']) {
      expect((await colleague.send('POST', path, { ...seller.owner, mutations })).body.code).toBe(
        'wrong_user',
      );
    }
    expect(await seller.quantity(mug)).toBe(10);
  });
});

describe('pull', () => {
  test('pages split a batch that shares a version, and a change made between pages is not missed', async ({
    seller,
  }) => {
    await seller.importFile(sheetOf(700));
    const first = await seller.pull();
    await seller.put(`/api/products/${first.products[0].id}`, { title: 'Changed meanwhile' });
    const second = await seller.pull(first.cursor);

    expect([first.reset, first.more, second.reset, second.more]).toEqual([
      true,
      true,
      false,
      false,
    ]);
    expect(new Set([...first.products, ...second.products].map(({ sku }) => sku)).size).toBe(700);
    expect(second.products.map(({ title }) => title)).toContain('Changed meanwhile');
    expect((await seller.pull(second.cursor)).products).toEqual([]);
  });

  test('a deletion travels as a tombstone, and a cursor older than the kept ones resets', async ({
    server,
    seller,
  }) => {
    const mug = await seller.addProduct('MUG', 3);
    const { cursor } = await seller.pull();
    await seller.ok('DELETE', `/api/products/${mug.id}`);
    const after = await seller.pull(cursor);
    expect(after.deletions).toEqual([{ table: 'products', id: mug.id }]);

    server.clockOffsetMs = 91 * DAY_MS;
    await pruneTombstones(server.services);
    await seller.logIn(seller.credentials);
    expect([(await seller.pull(cursor)).reset, (await seller.pull(after.cursor)).reset]).toEqual([
      true,
      false,
    ]);
  });

  test('an order closed over 30 days ago is left out, and leaves a mirror that still has it', async ({
    server,
    seller,
  }) => {
    const mug = await seller.addProduct('MUG', 10);
    const [old, open] = [await seller.addOrder(mug), await seller.addOrder(mug)];
    const { cursor } = await seller.pull();
    await seller.mark(old, Shipped);
    server.clockOffsetMs = 31 * DAY_MS;
    await seller.logIn(seller.credentials);

    expect(await seller.pull()).toMatchObject({ orders: [{ id: open.id }], deletions: [] });
    expect((await seller.pull(cursor)).deletions).toEqual([{ table: 'orders', id: old.id }]);
  });

  test('a change of permissions replaces the mirror, and keeps the outbox', async ({
    server,
    seller,
  }) => {
    const mug = await seller.addProduct('MUG', 10, { cost: '4.125' });
    const buyer = await server.colleague(seller, ['ProductView', 'CostView', 'QuantityEdit']);
    const device = nodeDevice(buyer);
    await device.drain();
    expect((await device.products())[0].cost).toBe('4.125');

    await device.queue('stock.adjust', { productId: mug.id, delta: 1 });
    const permissions = JSON.stringify(['ProductView', 'QuantityEdit']);
    await server.db
      .updateTable('memberships')
      .set({ permissions })
      .where('user_id', '=', buyer.ids.userId)
      .execute();
    expect((await device.drain()).outcome).toEqual({ kind: 'synced', reset: true });
    expect(await device.products()).toEqual((await buyer.pull()).products);
    expect((await device.products())[0]).toMatchObject({ quantity: 11 });
    expect(JSON.stringify(await device.db.productChunks.toArray())).not.toMatch(/4\.?125/);
  });

  test('after a restore, changes made before it go to "Needs attention", even one that had been applied', async ({
    server,
    seller,
  }) => {
    const mug = await seller.addProduct('MUG', 10);
    const device = nodeDevice(seller);
    await device.drain();
    device.network = (send, path) =>
      path.endsWith('/pull') ? Promise.reject(new Error('lost')) : send();
    await device.queue('stock.adjust', { productId: mug.id, delta: 1 });
    await device.drain();
    await device.queue('stock.adjust', { productId: mug.id, delta: 2 });

    await server.db
      .updateTable('accounts')
      .set({ epoch: randomUUID() })
      .where('id', '=', seller.ids.accountId)
      .execute();
    await server.db.deleteFrom('receipts').where('account_id', '=', seller.ids.accountId).execute();
    device.network = (send) => send();
    while ((await device.drain()).waiting);

    expect((await device.db.rejections.toArray()).map(({ code }) => code)).toEqual([
      'restored',
      'restored',
    ]);
    expect(await device.db.outbox.count()).toBe(0);
  });

  test('a download that the network cuts goes on from its last page, and shows nothing until it is whole', async ({
    seller,
  }) => {
    await seller.importFile(sheetOf(600));
    let calls = 0;
    const device = nodeDevice(seller, (send) =>
      ++calls === 2 ? Promise.reject(new Error('cut')) : send(),
    );

    expect((await device.drain()).outcome.kind).toBe('unreachable');
    expect(await device.products()).toEqual([]);
    await device.drain();
    expect([(await device.products()).length, calls]).toEqual([600, 3]);
  });

  test('products that come in blocks end as the plain ones do, whatever changes between the pages', async ({
    seller,
  }) => {
    await seller.importFile(sheetOf(600));
    const [first, second] = (await seller.pull()).products;
    const device = nodeDevice(seller);
    let calls = 0;
    device.network = async (send) => {
      if (++calls !== 2) return send();
      await seller.put(`/api/products/${first.id}`, {
        title: 'Changed "meanwhile"',
        price: '2.50',
      });
      await seller.ok('DELETE', `/api/products/${second.id}`);
      await seller.addProduct('NEW', 1);
      return send();
    };
    await device.drain();

    expect(await device.products()).toEqual(await plainProducts(seller));
    expect(await device.db.recentProducts.count()).toBe(3);
  });

  test.for([
    ['from its start', 0],
    ['only from its second page', 1],
  ])(
    'an index that heard a download %s holds all of it, as do other tabs',
    async ([, missed], { seller }) => {
      await seller.importFile(sheetOf(600));
      const device = nodeDevice(seller);
      const catalogue = new LiveCatalogue(device.db, () => undefined);
      const otherTab = new LiveCatalogue(device.db, () => undefined);
      const news = [];
      device.announce = (each) => news.push(each);
      await device.drain();

      for (const each of news.slice(missed)) catalogue.announce(each);
      for (const each of [catalogue, otherTab])
        await expect
          .poll(async () => (await each.index())?.products)
          .toEqual(await device.products());
    },
  );

  test('a device that is thousands of products behind catches up in blocks', async ({ seller }) => {
    const [kept, gone] = [await seller.addProduct('KEPT', 1), await seller.addProduct('GONE', 1)];
    const device = nodeDevice(seller);
    await device.drain();
    await seller.put(`/api/products/${gone.id}`, { title: 'Soon gone' });
    await seller.put(`/api/products/${kept.id}`, { title: 'Older' });
    await device.drain();

    await seller.put(`/api/products/${kept.id}`, { title: 'Newer' });
    await seller.ok('DELETE', `/api/products/${gone.id}`);
    await seller.importFile(sheetOf(5001));
    expect((await device.drain()).outcome).toEqual({ kind: 'synced', reset: false });

    const products = await device.products();
    expect([products.length, products[0].title]).toEqual([5002, 'Newer']);
    expect(await device.db.recentProducts.count()).toBe(1);
  });

  // SQLite has one writer at a time, so the situation cannot arise there.
  test.runIf(POSTGRES_URL)(
    'O13: a pull between a slow writer and a later one misses neither',
    async ({ server, seller }) => {
      const [slow, quick] = [
        await seller.addProduct('SLOW', 10),
        await seller.addProduct('QUICK', 10),
      ];
      const device = nodeDevice(seller);
      const [written, commit] = [gate(), gate()];
      const first = write(server.services, systemActor(seller.ids.accountId), async (ctx) => {
        await adjustStock(ctx, { productId: slow.id, delta: 1, reason: '' });
        written.open();
        await commit.opened;
      });
      await written.opened;
      const second = seller.push(adjust(quick, 2));
      await eventually(() =>
        server.db
          .selectFrom('pg_stat_activity')
          .select('pid')
          .where('wait_event', '=', 'transactionid')
          .executeTakeFirst(),
      );

      await device.drain();
      expect((await device.products()).map(({ quantity }) => quantity)).toEqual([10, 10]);
      commit.open();
      await Promise.all([first, second]);
      await device.drain();
      expect((await device.products()).map(({ quantity }) => quantity)).toEqual([11, 12]);
    },
  );
});

describe('a device', () => {
  test('a stuck entry holds back later ones about its own row, and no others', async ({
    seller,
  }) => {
    const [mug, cap] = [await seller.addProduct('MUG', 10), await seller.addProduct('CAP', 10)];
    const device = nodeDevice(seller, (send, _path, { body }) =>
      body.includes('poison') ? new Response('', { status: 500 }) : send(),
    );
    await device.queue('stock.adjust', { productId: mug.id, delta: 1, reason: 'poison' });
    await device.queue('stock.adjust', { productId: mug.id, delta: 2 });
    await device.queue('stock.adjust', { productId: cap.id, delta: 3 });
    while ((await device.drain()).waiting);

    expect((await device.db.outbox.toArray()).map(({ state }) => state.kind)).toEqual([
      'stuck',
      'queued',
    ]);
    expect([await seller.quantity(mug), await seller.quantity(cap)]).toEqual([10, 13]);
  });

  test.for([
    ["a captive portal's page", 200, '<html>Log in to the Wi-Fi</html>'],
    ["somebody else's JSON", 200, '{"success": true}'],
    ["a proxy's 401", 401, 'Unauthorized'],
    ['a 408', 408, ''],
    ['a 429', 429, '{"success": false}'],
  ])('%s is not taken for an answer', async ([, status, text], { seller }) => {
    const device = nodeDevice(seller, () => new Response(text, { status }));
    await device.queue('stock.adjust', { productId: 1, delta: 1 });

    expect(await device.drain()).toEqual({ outcome: { kind: 'unreachable' }, waiting: true });
    expect((await device.db.outbox.toArray())[0].state).toEqual({ kind: 'queued', strikes: 0 });
  });

  test("a change is stamped with the server's time, however wrong the device's clock is", async ({
    seller,
  }) => {
    const mug = await seller.addProduct('MUG', 10);
    const device = Object.assign(nodeDevice(seller), {
      clock: () => new Date(Date.now() - 400 * DAY_MS),
    });
    await device.drain();
    await device.queue('stock.adjust', { productId: mug.id, delta: 1 });
    await device.drain();

    expect((await seller.ledger(mug)).at(-1).at >= mug.created_at).toBe(true);
  });
});

test('the event stream names versions and orders, never rows, and ends with the sign-in', async ({
  server,
  seller,
}) => {
  const listener = await new Seller(server.url).logIn(seller.credentials);
  const response = await listener.fetch('/api/sse-messenger');
  const order = await seller.addOrder(await seller.addProduct('MUG', 10));
  const { version } = await seller.pull();
  await listener.get('/api/logout');

  const text = await response.text();
  const events = text
    .trim()
    .split('\n\n')
    .map((line) => JSON.parse(line.slice('data: '.length)));
  expect(events).toEqual(
    expect.arrayContaining([
      { type: 'order-new', id: order.id },
      { type: 'version', version },
    ]),
  );
  expect(text).not.toContain('MUG');
});
