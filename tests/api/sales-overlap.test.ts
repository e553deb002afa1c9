import { describe, expect } from 'vitest';
import { test } from '../support/api-test.ts';
import { uploadTo } from '../support/files.ts';
import { countedLines, previewAndImport, SALES_PATH } from '../support/sales-history.ts';

const sheet = (rows) => ['Date,Order,SKU,Title,Qty,Price,Status', ...rows].join('\n');
const load = (seller, rows, settings?) => previewAndImport(seller, sheet(rows), settings);
const sold = async (server, seller) =>
  (await countedLines(server, seller)).map(({ sku, quantity }) => `${quantity} ${sku}`).sort();

/** Each is [what happened, the older export, the newer one, the units and SKUs that count]. */
const PAIRS = [
  [
    'a time zone puts an order on the next day',
    ['2026-03-01,1,MUG,Mug,2,10,'],
    ['2026-03-02,1,MUG,Mug,2,10,'],
    ['2 MUG'],
  ],
  [
    'a time zone moves a refunded order and its time of day',
    ['2026-03-01 22:10,1,MUG,Mug,2,10,Refunded'],
    ['2026-03-02 03:10,1,MUG,Mug,2,10,Refunded'],
    ['-2 MUG', '2 MUG'],
  ],
  [
    'a time zone moves a refund',
    ['2026-03-01,1,MUG,Mug,2,10,', '2026-03-05,1,MUG,Mug,1,10,Refund'],
    ['2026-03-01,1,MUG,Mug,2,10,', '2026-03-06,1,MUG,Mug,1,10,Refund'],
    ['-1 MUG', '2 MUG'],
  ],
  [
    'two zones spell the moment of a sale without a number',
    ['2026-03-01T22:10:00-05:00,,MUG,Mug,1,10,'],
    ['2026-03-02T03:10:00Z,,MUG,Mug,1,10,'],
    ['1 MUG'],
  ],
  [
    'a second refund follows the next day',
    ['2026-03-01,1,MUG,Mug,2,10,', '2026-03-02,1,MUG,Mug,1,10,Refund'],
    ['2026-03-03,1,MUG,Mug,1,10,Refund'],
    ['-1 MUG', '-1 MUG', '2 MUG'],
  ],
  [
    'a receipt number recurs in another year',
    ['2025-03-01,1,MUG,Mug,1,10,'],
    ['2026-03-01,1,MUG,Mug,1,10,'],
    ['1 MUG', '1 MUG'],
  ],
  [
    'receipt numbers start afresh each day',
    ['2026-03-01,1,MUG,Mug,1,10,', '2026-03-02,1,MUG,Mug,1,10,'],
    ['2026-03-03,1,MUG,Mug,1,10,'],
    ['1 MUG', '1 MUG', '1 MUG'],
  ],
  [
    "the next day's receipt has the same number and another time",
    ['2026-03-01 09:02,1,MUG,Mug,1,10,'],
    ['2026-03-02 08:47,1,MUG,Mug,1,10,'],
    ['1 MUG', '1 MUG'],
  ],
  [
    "another till's receipt has the same number, day and item",
    ['2026-03-01 09:02,1,MUG,Mug,1,10,'],
    ['2026-03-01 09:40,1,MUG,Mug,1,10,'],
    ['1 MUG', '1 MUG'],
  ],
  [
    'a pending order has no price yet',
    ['2026-03-01,1,MUG,Mug,2,,Pending'],
    ['2026-03-01,1,MUG,Mug,2,10,Shipped'],
    ['2 MUG'],
  ],
  [
    'a SKU is lost',
    ['2026-03-01,1,MUG,Mug,1,10,', '2026-03-01,,CAP,Cap,1,5,'],
    ['2026-03-01,1,,Mug,1,10,', '2026-03-01,,,Cap,1,5,'],
    ['1 CAP', '1 MUG'],
  ],
  [
    'a SKU is corrected in a sheet without titles',
    ['2026-03-01,1,MGU,,1,10,'],
    ['2026-03-01,1,MUG,,1,10,', '2026-03-09,2,CAP,,1,5,'],
    ['1 CAP', '1 MUG'],
  ],
  [
    'a title is changed',
    ['2026-03-01,,MUG,Mug,1,10,'],
    ['2026-03-01,,MUG,Blue mug,1,10,'],
    ['1 MUG'],
  ],
  [
    'lines of one title change places',
    ['2026-03-01,1,S,Shirt,1,10,', '2026-03-01,1,,Shirt,1,10,'],
    ['2026-03-01,1,M,Shirt,1,10,', '2026-03-01,1,S,Shirt,1,10,'],
    ['1 M', '1 S'],
  ],
  [
    'other items cost the same',
    ['2026-03-01,1,MUG,Mug,1,10,', '2026-03-01,,MUG,,1,10,'],
    ['2026-03-01,1,CAP,Cap,1,10,', '2026-03-01,,CAP,,1,10,'],
    ['1 CAP', '1 CAP', '1 MUG', '1 MUG'],
  ],
  [
    'an order is cancelled',
    ['2026-03-01,1,MUG,Mug,2,10,', '2026-03-01,2,CAP,Cap,1,5,Refunded'],
    ['2026-03-01,1,MUG,Mug,2,10,Cancelled', '2026-03-01,2,CAP,Cap,1,5,Cancelled'],
    [],
  ],
  [
    'one item is cancelled, and its amounts are wiped',
    ['2026-03-01,1,MUG,Mug,2,10,', '2026-03-01,1,CAP,Cap,1,5,'],
    ['2026-03-01,1,MUG,Mug,0,,Cancelled', '2026-03-01,1,CAP,Cap,1,5,'],
    ['1 CAP'],
  ],
  [
    'a voided line is rung up again',
    ['2026-03-01,1,MUG,Mug,1,10,'],
    ['2026-03-01,1,MUG,Mug,1,10,Void', '2026-03-01,1,MUG,Mug,1,10,'],
    ['1 MUG'],
  ],
];

describe.for(['older', 'newer'])('with the %s export imported first', (first) => {
  test.for(PAIRS)('each sale counts once when %s', async ([, a, b, truth], { server, seller }) => {
    for (const rows of first === 'older' ? [a, b, a] : [b, a, b]) {
      const { preview, counts } = await load(seller, rows);
      expect(counts).toEqual(preview.counts);
    }
    expect(await sold(server, seller)).toEqual(truth);
  });
});

test('a line takes a corrected SKU and its product, and gives them back with that import', async ({
  server,
  seller,
}) => {
  const mug = await seller.addProduct('MUG');
  const withSku = (sku) => load(seller, [`2026-03-01,1,${sku},Mug,2,10,`]);
  const [blank, typo, right] = [await withSku(''), await withSku('MGU'), await withSku('MUG')];
  expect(right.counts).toMatchObject({ created: 0, repeated: 1, updated: 1 });
  const typoAgain = await withSku('MGU');
  expect(typoAgain.preview).toMatchObject({ counts: { updated: 0 }, unmatched: [] });
  expect(await countedLines(server, seller)).toMatchObject([{ sku: 'MUG', product_id: mug.id }]);

  await seller.ok('DELETE', right.path);
  expect(await countedLines(server, seller)).toMatchObject([{ sku: 'MGU', product_id: null }]);
  for (const { path } of [typo, typoAgain]) await seller.ok('DELETE', path);
  expect(await countedLines(server, seller)).toMatchObject([{ sku: null, title: 'Mug' }]);
  await seller.ok('DELETE', blank.path);
  expect(await countedLines(server, seller)).toEqual([]);
});

test('a cancelled sale leaves the channel and the reports, until that import is deleted', async ({
  seller,
}) => {
  const day = new Date(Date.now() - 3 * 86_400_000).toISOString().slice(0, 10);
  const mug = await seller.addProduct('MUG');
  const { channel } = await load(seller, [`${day},1,MUG,Mug,2,10,`]);
  const shown = async () => [
    await seller.get(`/api/metrics-channels/${channel.id}`),
    await seller.get('/api/reports/sales'),
  ];
  const before = await shown();
  expect(before).toMatchObject([
    { bestSellers: [{ product_id: mug.id, quantity: 2 }] },
    { total: { units: 2 } },
  ]);

  const later = await load(seller, [`${day},1,MUG,Mug,2,10,Cancelled`]);
  expect(later.counts).toMatchObject({ created: 0, repeated: 0, cancelled: 1 });
  expect(await shown()).toMatchObject([
    { totals: [], bestSellers: [] },
    { total: { units: 0 }, best_sellers: [] },
  ]);
  await seller.ok('DELETE', later.path);
  expect(await shown()).toEqual(before);
});

test('a pending sale takes its value from a later export, and gives it back with that import', async ({
  server,
  seller,
}) => {
  const amazon = (rest) =>
    previewAndImport(
      seller,
      'amazon-order-id,purchase-date,sku,quantity,order-status,currency,item-price\n' +
        `302-1234567-1234567,2026-03-01T10:00:00+00:00,MUG,2,${rest}`,
    );
  await amazon('Pending,,');
  const shipped = await amazon('Shipped,EUR,25.00');
  expect(shipped.counts).toMatchObject({ created: 0, repeated: 1, updated: 1 });
  expect((await amazon('Pending,,')).counts).toMatchObject({ created: 0, updated: 0 });
  expect(await countedLines(server, seller)).toMatchObject([{ total: 25_000, currency: 'EUR' }]);

  await seller.ok('DELETE', shipped.path);
  expect(await countedLines(server, seller)).toMatchObject([{ quantity: 2, total: 0 }]);
});

test('equal sales without a number are an order each in the reports', async ({ seller }) => {
  const day = new Date(Date.now() - 3 * 86_400_000).toISOString().slice(0, 10);
  const rows = [',MUG', ',MUG', ',CAP', '7,MUG', '7,CAP'].map((row) => `${day},${row},,1,10,`);
  await load(seller, rows);
  expect((await seller.get('/api/reports/sales')).total).toMatchObject({ count: 4, units: 5 });
});

test("another shop's order of the same number is neither merged nor cancelled", async ({
  server,
  seller,
}) => {
  await load(seller, ['2026-03-01,1001,MUG,,1,10,'], { channel: 'Web' });
  const market = ['2026-03-01,1001,CAP,,1,10,', '2026-03-01,1001,MUG,,3,8,Cancelled'];
  await load(seller, market, { channel: 'Market' });
  expect(await sold(server, seller)).toEqual(['1 CAP', '1 MUG']);
});

test('orders strewn over a long file are matched whole, also across a restart', async ({
  ownServer,
}) => {
  const server = await ownServer();
  const seller = await server.seller();
  const ORDERS = 680;
  const linesOf = (sku, day) =>
    Array.from({ length: ORDERS }, (_, order) => `${day},${order + 1},${sku},Shirt,1,10,`);
  await load(
    seller,
    ['S', 'M'].flatMap((sku) => linesOf(sku, '2026-03-01')),
  );

  // Matched alone, the first of an order's lines would pass for a correction of another.
  const later = ['L', 'M', 'S'].flatMap((sku) => linesOf(sku, '2026-03-02'));
  const file = await uploadTo(seller, SALES_PATH, sheet(later));
  const expected = { created: ORDERS, repeated: 2 * ORDERS, updated: 0 };
  expect((await file.preview()).counts).toMatchObject(expected);
  const started = await server.restartDuringTask(seller, () =>
    seller.post(`${file.path}?wait=false`, {}),
  );

  expect((await seller.finished(started.import.task)).counts).toMatchObject(expected);
  expect(await sold(server, seller)).toEqual(
    ['1 L', '1 M', '1 S'].flatMap((line) => Array(ORDERS).fill(line)),
  );
});
