import { describe, expect } from 'vitest';
import { OrderStatus } from '../../src/domain/orders/status.ts';
import { DAY_MS } from '../../src/domain/time.ts';
import { test } from '../support/api-test.ts';
import { uploadTo } from '../support/files.ts';

async function importSales(seller, rows, settings = {}) {
  const sheet = ['Date,Order,SKU,Qty,Price', ...rows].join('\n');
  await seller.post((await uploadTo(seller, '/api/metrics-imports', sheet)).path, settings);
}

const chartOf = async (seller, query) =>
  (await seller.get(`/api/charts/order-count-value?${query}`)).data.map(Object.values);

/** Runs `work` as if it were that many days ago. */
async function daysAgo(server, days, work) {
  server.clockOffsetMs = -days * DAY_MS;
  return work().finally(() => (server.clockOffsetMs = 0));
}

describe('charts', () => {
  const AUTUMN = 'start=2025-11-01&end=2025-11-04';

  test("days are the account's, through a clock change, and agree with the report and the search", async ({
    seller,
  }) => {
    const mug = await seller.addProduct('MUG', 50);
    // New York's 2 November has 25 hours, from 04:00 UTC to 05:00 UTC on the next day.
    const times = ['01T03:59:59', '02T03:59:59', '02T04:00:00', '03T04:59:59', '03T05:00:00'];
    const orders = [];
    for (const time of times)
      orders.push(await seller.addOrder(mug, 2, { created_at: `2025-11-${time}Z` }));
    await seller.mark(orders[4], OrderStatus.Cancelled);

    expect(await chartOf(seller, AUTUMN)).toEqual([
      ['2025-11-01', 1, '20.00'],
      ['2025-11-02', 2, '40.00'],
      ['2025-11-03', 0, '0.00'],
      ['2025-11-04', 0, '0.00'],
    ]);
    expect(
      (await chartOf(seller, `${AUTUMN}&timezone=Asia/Kathmandu`)).map(([, count]) => count),
    ).toEqual([1, 2, 1, 0]);
    expect(await seller.get(`/api/reports/sales?${AUTUMN}`)).toMatchObject({
      total: { count: 3, units: 6, revenue: '60.00' },
      channels: [{ counts: [1, 2, 0, 0] }],
      best_sellers: [{ sku: 'MUG', units: 6, revenue: '60.00' }],
    });
    expect(await seller.orders('dateStart=2025-11-01&dateEnd=2025-11-04&status=1')).toHaveLength(3);
  });

  test('imported history counts once, less its returns, and no currency is added to another', async ({
    seller,
  }) => {
    const mug = await seller.addProduct('MUG', 50);
    await importSales(seller, [
      '2025-11-01,A,MUG,3,10',
      '2025-11-01,A,CAP,2,5',
      '2025-11-01,B,MUG,1,10',
      '2025-11-02,A,MUG,-1,10',
      '2025-11-03,C,MUG,1,10',
    ]);
    await importSales(seller, ['2025-11-04,D,MUG,1,7'], { currency: 'GBP', channel: 'London' });
    await seller.addOrder(mug, 1, { number: 'C', created_at: '2025-11-03T15:00:00Z' });

    expect(await chartOf(seller, AUTUMN)).toEqual([
      ['2025-11-01', 2, '50.00'],
      ['2025-11-02', 0, '-10.00'],
      ['2025-11-03', 1, '10.00'],
      ['2025-11-04', 1, '0.00'],
    ]);
    expect(await seller.get(`/api/reports/sales?${AUTUMN}&currency=GBP`)).toMatchObject({
      currencies: ['GBP', 'USD'],
      total: { revenue: '7.00' },
    });
    expect(await seller.get(`/api/reports/product-tags?${AUTUMN}`)).toMatchObject({
      unlinked: { units: 2, revenue: '10.00' },
      total: { revenue: '50.00' },
    });
    const { data } = await seller.get(`/api/charts/order-line-quantity?${AUTUMN}`);
    expect(data.slice(0, 2)).toMatchObject([
      { lines: 1.5, quantity: 3 },
      { lines: 0, quantity: 0 },
    ]);
  });

  test('the default is the last 30 days, and a senseless range is explained', async ({
    seller,
  }) => {
    await seller.addOrder(await seller.addProduct('MUG', 1));
    const days = await chartOf(seller, 'timezone=');
    expect([days.length, days.at(-1)[1]]).toEqual([30, 1]);
    await expect(chartOf(seller, 'start=2026-02-02&end=2026-02-01')).rejects.toThrow(
      'after the end',
    );
    await expect(chartOf(seller, 'start=1026-02-02')).rejects.toThrow('at most 20 years');
    await expect(chartOf(seller, 'timezone=Mars')).rejects.toThrow('such as America/Chicago');
  });
});

test('without ChartValue, ReportFinancial or CostView no answer holds those amounts', async ({
  server,
  seller,
}) => {
  await seller.addOrder(await seller.addProduct('MUG', 1, { cost: '3.21' }), 1);
  const answersTo = async (...permissions) => {
    const user = await server.colleague(seller, ['ChartView', 'ReportView', ...permissions]);
    const paths = ['sales', 'product-tags', 'velocity', 'reorder'].map((name) => `reports/${name}`);
    const all = ['charts/order-count-value', ...paths].map((path) => user.get(`/api/${path}`));
    return JSON.stringify(await Promise.all(all));
  };
  expect(await answersTo('CostView')).not.toMatch(/\d\.\d\d"/);
  expect(await answersTo('ReportFinancial')).not.toMatch(/3\.21|6\.79|margin/);
  expect(await answersTo('ReportFinancial', 'CostView')).toMatch(/"margin":"6\.79"/);
});

test('a tag counts each product below it once, at the cost that it had when it was sold', async ({
  seller,
}) => {
  const tag = async (name, parent) =>
    (await seller.post('/api/tags', { name, parent_id: parent?.id })).tag;
  const gear = await tag('Gear');
  const [kitchen, gifts] = [await tag('Kitchen', gear), await tag('Gifts', gear)];
  const mug = await seller.addProduct('MUG', 10, {
    cost: '4',
    tags: [gear.id, kitchen.id, gifts.id],
  });
  const card = await seller.addProduct('CARD', 5, { tags: [gifts.id] });
  const pair = await seller.addPack('PAIR', [[mug, 2]]);
  for (const product of [mug, card, pair]) await seller.addOrder(product, 2);
  await seller.put(`/api/products/${mug.id}`, { cost: '6.005' });
  await seller.addOrder(mug, 1);

  const ofMug = { cost: '14.01', margin: '15.99', margin_percent: 53.3, stock_value: '60.05' };
  expect(await seller.get('/api/reports/product-tags')).toMatchObject({
    tags: [
      { path: 'Gear', products: 2, units: 5, revenue: '50.00', uncosted_units: 2, ...ofMug },
      { path: 'Gear > Gifts', products: 2, units: 5, on_hand: 15 },
      { path: 'Gear > Kitchen', products: 1, units: 3, revenue: '30.00', ...ofMug },
    ],
    untagged: { products: 1, units: 2, cost: '16.00', margin: '4.00' },
    total: { products: 3, units: 7, revenue: '70.00', margin: '19.99' },
  });
});

test('returns come off the reports, and what was not restocked still costs', async ({ seller }) => {
  const mug = await seller.addProduct('MUG', 20, { cost: '2' });
  const lotOfThree = {
    lines: [{ product_id: mug.id, quantity: 3, price: '3.33', total: '10.00' }],
  };
  const orders = [
    await seller.addOrder(mug, 3, lotOfThree),
    await seller.addOrder(mug, 2),
    await seller.addOrder(mug, 4),
  ];
  for (const order of orders) await seller.mark(order, OrderStatus.Shipped);
  const line = { line_id: orders[0].lines[0].id, quantity: 1 };
  await seller.post(`/api/orders/${orders[0].id}/returns`, {
    lines: [
      { ...line, restock: true },
      { ...line, restock: false },
    ],
  });
  await seller.mark(orders[1], OrderStatus.Returned);

  const kept = { units: 5, revenue: '43.33' };
  expect(await seller.get('/api/reports/sales')).toMatchObject({
    total: { count: 3, ...kept, returned: '26.67' },
    channels: [kept],
    best_sellers: [kept],
  });
  expect((await seller.get('/api/reports/product-tags')).total).toMatchObject({
    ...kept,
    cost: '16.00',
    margin: '27.33',
  });
  expect((await seller.get('/api/reports/velocity')).products).toMatchObject([{ units: 5 }]);
  expect((await chartOf(seller, '')).at(-1).slice(1)).toEqual([3, '70.00']);
});

describe('velocity and reordering', () => {
  /** In the last 30 days: 6 sold alone and 4 in packs, sold out for 10 whole days, and 3 left. */
  async function shopWithHistory(server, seller) {
    await seller.post('/api/configurations/batch', { timezone: 'UTC' });
    const { vendor } = await seller.post('/api/vendors', { name: 'Tarn Goods', lead_time: 10 });
    const more = {
      vendor_id: vendor.id,
      vendor_code: 'T-1',
      pieceCost: '0.5',
      packageQuantity: 5,
      threshold: 2,
    };
    const mug = await daysAgo(server, 90, () => seller.addProduct('MUG', 22, more));
    const pair = await seller.addPack('PAIR', [[mug, 2]]);
    await daysAgo(server, 40, () => seller.addOrder(mug, 12));
    await daysAgo(server, 25, () => seller.addOrder(pair, 2));
    await daysAgo(server, 15, () => seller.addOrder(mug, 6));
    await daysAgo(server, 4, () => seller.command('stock.adjust', { productId: mug.id, delta: 3 }));
    return { mug, vendor };
  }

  test('a product that was created today, but sold long ago, is paced over all the days', async ({
    seller,
  }) => {
    await seller.post('/api/configurations/batch', { timezone: 'UTC' });
    await seller.addProduct('MUG', 10);
    const sheet = `Date,SKU,Qty\n2020-01-20,MUG,1\n${new Date().toISOString().slice(0, 10)},MUG,3`;
    await seller.post((await uploadTo(seller, '/api/metrics-imports', sheet)).path, {});
    expect((await seller.get('/api/reports/velocity')).products).toMatchObject([{ per_day: 0.1 }]);
  });

  test('days without stock do not count, and packs count for their components', async ({
    server,
    seller,
  }) => {
    await shopWithHistory(server, seller);
    expect((await seller.get('/api/reports/velocity')).products).toMatchObject([
      {
        ...{ sku: 'MUG', units: 10, days_in_stock: 20, per_day: 0.5 },
        ...{ per_day_before: 0.4, trend_percent: 25, quantity: 3, days_of_cover: 6 },
      },
    ]);
  });

  test('suggestions become one draft for each vendor, once, and are then no longer made', async ({
    server,
    seller,
  }) => {
    const { mug, vendor } = await shopWithHistory(server, seller);
    const { vendor: other } = await seller.post('/api/vendors', { name: 'Mill' });
    await seller.addProduct('CAP', 1, { vendor_id: other.id, threshold: 3, reorderQuantity: 12 });
    await seller.addProduct('OLD', 0, { threshold: 3, status: 'archived' });
    const stray = await seller.addProduct('STRAY', 0, { threshold: 1 });

    const { suggestions } = await seller.get('/api/reports/reorder');
    expect(suggestions).toMatchObject([
      { sku: 'MUG', vendor_name: 'Tarn Goods', demand: 20, shortfall: 19, suggested: 19 },
      { sku: 'CAP', demand: 0, shortfall: 2, suggested: 12 },
      { sku: 'STRAY', vendor_id: null },
    ]);
    const lines = suggestions.map(({ product_id, suggested, incoming }) => ({
      product_id,
      quantity: suggested,
      incoming,
    }));
    const draft = (count) => seller.post('/api/reports/reorder', { lines: lines.slice(0, count) });
    await expect(draft(3)).rejects.toThrow('STRAY has no vendor.');

    const { purchaseOrders } = await daysAgo(server, 2, () => draft(2));
    expect(purchaseOrders).toMatchObject([
      {
        ...{ vendor_id: vendor.id, draft: true },
        lines: [
          { code: 'T-1', quantity: 19, unit_cost: '2.50', products: [{ product_id: mug.id }] },
        ],
      },
      { vendor_id: other.id, lines: [{ quantity: 12 }] },
    ]);
    await expect(draft(2)).rejects.toThrow('MUG has just been ordered.');
    expect((await seller.get('/api/reports/reorder')).suggestions).toMatchObject([
      { product_id: stray.id },
    ]);

    const { purchaseOrder } = await seller.put(`/api/purchase-orders/${purchaseOrders[0].id}`, {
      draft: false,
    });
    const inDays = (days) => new Date(Date.now() + days * DAY_MS).toISOString().slice(0, 10);
    expect(purchaseOrder).toMatchObject({
      draft: false,
      ordered_on: inDays(0),
      expected_on: inDays(10),
    });
  });
});
