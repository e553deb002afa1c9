import { describe, expect } from 'vitest';
import { test } from '../support/api-test.ts';
import { uploadTo } from '../support/files.ts';

const PATH = '/api/metrics-imports';
const sheet = (...rows) => ['Date,Order,SKU,Qty,Price', ...rows].join('\n');
const MARCH = ['2026-03-01,1,MUG,2,10', '2026-03-02,2,CAP,1,5', '2026-03-02,2,CAP,1,5'];
const APRIL = ['2026-04-01,3,MUG,-1,10', '2026-04-02,4,CAP,4,5'];

async function importSales(seller, content, settings = {}) {
  const file = await uploadTo(seller, PATH, content);
  const { message, import: record } = await seller.post(file.path, settings);
  return { ...file, ...record, message, counts: record.task.counts };
}

const historyOf = (seller, { channel }) => seller.get(`/api/metrics-channels/${channel.id}`);
const totalsOf = async (...args) =>
  (await historyOf(...args)).totals.map(({ lines, quantity, value }) => [lines, quantity, value]);

test('sales go into a metrics channel, with returns and repeated rows, and move no stock', async ({
  seller,
}) => {
  const mug = await seller.addProduct('mug', 10);
  const { cursor } = await seller.pull();
  const done = await importSales(seller, sheet(...MARCH, ...APRIL, 'never,5,MUG,1,1'));

  expect(done).toMatchObject({
    columns: ['Date', 'Order', 'SKU', 'Qty', 'Price'],
    row_count: 6,
    message: 'Successfully imported sales metrics.',
    channel: { name: 'Sales history' },
    task: {
      counts: { created: 5, refused: 1 },
      problems: [{ row: 7, message: 'Date: "never" is not a date.' }],
    },
  });
  expect(await historyOf(seller, done)).toMatchObject({
    first_day: '2026-03-01',
    last_day: '2026-04-02',
    totals: [{ currency: 'USD', lines: 5, quantity: 7, value: '40.00' }],
    months: [
      { month: '2026-04', quantity: 3, value: '10.00' },
      { month: '2026-03', quantity: 4, value: '30.00' },
    ],
    bestSellers: [{ product_id: mug.id, quantity: 1 }],
    unmatched: [{ sku: 'CAP', quantity: 6 }],
  });
  expect(await seller.ledger(mug)).toHaveLength(1);
  expect(await seller.pull(cursor)).toMatchObject({ products: [], orders: [], channels: [] });
});

test('an unmatched SKU links up when its product appears, and waits again when that goes', async ({
  seller,
}) => {
  const done = await importSales(seller, sheet(...MARCH));
  const waiting = async () =>
    (await historyOf(seller, done)).unmatched.map(({ sku }) => sku).sort();
  const cap = await seller.addProduct('cap');
  expect(await waiting()).toEqual(['MUG']);

  const cup = await seller.addProduct('CUP');
  await seller.put(`/api/products/${cup.id}`, { sku: 'MUG' });
  await seller.put(`/api/products/${cap.id}`, { sku: 'HAT' });
  expect(await waiting()).toEqual([]);
  await seller.ok('DELETE', `/api/products/${cap.id}`);
  expect(await waiting()).toEqual(['CAP']);
});

describe('nothing is counted twice', () => {
  test('not the same file, nor an overlapping one, and deleting keeps what another import holds', async ({
    seller,
  }) => {
    const first = await importSales(seller, sheet(...MARCH));
    const again = await importSales(seller, sheet(...MARCH));
    const overlapping = sheet(MARCH[1], MARCH[2], MARCH[2], ...APRIL);
    expect((await (await uploadTo(seller, PATH, overlapping)).preview()).counts).toMatchObject({
      created: 3,
      repeated: 2,
    });
    const later = await importSales(seller, overlapping);
    expect([again.counts.created, later.counts.created, await totalsOf(seller, first)]).toEqual([
      0,
      3,
      [[6, 8, '45.00']],
    ]);

    expect(await seller.ok('DELETE', first.path)).toMatchObject({
      import_id: first.id,
      message: 'Successfully deleted the import.',
    });
    expect(await totalsOf(seller, first)).toEqual([[6, 8, '45.00']]);
    await seller.ok('DELETE', again.path);
    expect(await totalsOf(seller, first)).toEqual([[5, 6, '25.00']]);
    await seller.ok('DELETE', later.path);
    expect([await totalsOf(seller, first), (await seller.get(PATH)).imports]).toEqual([[], []]);
  });

  test('not an order in a second metrics channel, which takes it over when the first lets go', async ({
    seller,
  }) => {
    const first = await importSales(seller, sheet(...MARCH), { channel: 'Web' });
    const second = await importSales(seller, sheet(...MARCH), { channel: 'Market' });
    expect(await totalsOf(seller, second)).toEqual([]);
    await seller.ok('DELETE', first.path);
    expect([await totalsOf(seller, first), await totalsOf(seller, second)]).toEqual([
      [],
      [[3, 4, '30.00']],
    ]);
  });

  test('but two stalls may sell the same thing on one day', async ({ seller }) => {
    const till = sheet('2026-03-01,,MUG,1,10');
    const created = async (channel) =>
      (await importSales(seller, till, { channel })).counts.created;
    expect([await created('North'), await created('South'), await created('north')]).toEqual([
      1, 1, 0,
    ]);
  });

  test.for(['before', 'after'])(
    'not an order that a channel brings %s the file',
    async (when, { server, seller }) => {
      const storefront = await server.storefront([await seller.addProduct('MUG', 10)]);
      const { number } = storefront.shop.sell({ items: [{ listingId: 'MUG', quantity: 1 }] });
      const today = new Date().toISOString().slice(0, 10);
      const anotherShops = `2020-01-01,${number},MUG,5,10`;

      if (when === 'before') await seller.connect(storefront);
      const done = await importSales(seller, sheet(`${today},${number},MUG,1,10`, anotherShops));
      if (when === 'after') await seller.connect(storefront);
      expect(done.counts.ordered).toBe(when === 'before' ? 1 : 0);
      expect(await historyOf(seller, done)).toMatchObject({
        totals: [{ quantity: 5 }],
        orderedLines: 1,
      });
    },
  );
});

test("a day is the account's day, and a file without dates asks for one", async ({ seller }) => {
  const late = await importSales(seller, sheet('2026-03-01T02:00:00Z,1,MUG,1,10'), {
    channel: 'Web',
    currency: 'EUR',
  });
  expect(await historyOf(seller, late)).toMatchObject({
    first_day: '2026-02-28',
    totals: [{ currency: 'EUR' }],
  });

  const file = await uploadTo(seller, PATH, 'SKU,Units sold\nMUG,3');
  expect((await file.preview()).needsDate).toBe(true);
  expect((await seller.send('POST', file.path, {})).body.errors).toEqual({
    date: [expect.stringContaining('no dates')],
  });
  const { import: dated } = await seller.post(file.path, { date: '2026-05-01' });
  expect((await historyOf(seller, dated)).last_day).toBe('2026-05-01');
});

test("the file, with its buyers' names, is not kept", async ({ server, seller }) => {
  const { id } = await importSales(seller, 'Date,Buyer,SKU,Qty\n2026-03-01,Ada Vale,MUG,1');
  const kept = (table) =>
    server.db.selectFrom(table).selectAll().where('import_id', '=', id).execute();
  expect([await kept('import_files'), await kept('import_chunks')]).toEqual([[], []]);
});

test('a channel can be renamed, is deleted only when empty, and shows money only with ValueView', async ({
  server,
  seller,
}) => {
  const done = await importSales(seller, sheet(...MARCH));
  const path = `/api/metrics-channels/${done.channel.id}`;
  const clerk = await server.colleague(seller, ['MetricsCreate']);
  await clerk.put(path, { name: 'Old shop' });
  expect(await historyOf(clerk, done)).toMatchObject({ channel: { name: 'Old shop' } });
  expect(JSON.stringify(await historyOf(clerk, done))).not.toContain('value');

  expect((await seller.send('DELETE', path)).body.message).toContain('still has imports');
  await seller.ok('DELETE', done.path);
  await seller.ok('DELETE', path);
  expect((await seller.get('/api/metrics-channels')).channels).toEqual([]);
});

test('a file whose SKUs have been filled in links its sales, and doubles none', async ({
  seller,
}) => {
  const mug = await seller.addProduct('MUG');
  const withSku = (sku) =>
    `Date,Order,SKU,Title,Qty,Price\n2026-03-01,1,${sku},Mug,2,10\n2026-03-01,1,CAP,Cap,1,5`;
  const done = await importSales(seller, withSku(''));
  for (const sku of ['MUG', 'MUG', ''])
    expect((await importSales(seller, withSku(sku))).counts).toMatchObject({ repeated: 2 });
  expect(await historyOf(seller, done)).toMatchObject({
    totals: [{ lines: 2, value: '25.00' }],
    bestSellers: [{ product_id: mug.id, quantity: 2 }],
  });
});
