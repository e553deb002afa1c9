import { expect } from 'vitest';
import { assigned } from '../../src/domain/pricing/assignment.ts';
import { impactOf } from '../../src/domain/pricing/impact.ts';
import { shown, test } from '../support/api-test.ts';
import { eventually } from '../support/eventually.ts';
import {
  addCalculator,
  BASE,
  calcField,
  COST,
  LISTING,
  productField,
  setPricingSettings,
} from '../support/pricing.ts';

/** A mug on a storefront, priced 4.125 -> 8.25 -> 9.99 by three calculators. */
async function chain(seller, server) {
  await setPricingSettings(seller, { constants: { VAR_MARKUP: '2' } });
  const cost = await addCalculator(seller, COST, '{pieceCost} + {weightLb} * 0.25');
  const base = await addCalculator(seller, BASE, '{cost} * VAR_MARKUP');
  const mug = await seller.addProduct('MUG', 5, {
    pieceCost: 4,
    weight: 8,
    weightUnit: 'oz',
    cost_calc_id: cost.id,
    base_calc_id: base.id,
  });
  const storefront = await server.storefront([mug]);
  const channel = await seller.connect(storefront);
  const listing = await addCalculator(seller, LISTING, 'price({price} * 1.1, 0.99, up)', {
    channels: [channel.id],
  });
  const listingPath = `/api/product-listings/${(await seller.product(mug)).listings[0].id}`;
  return { mug, storefront, channel, cost, base, listing, listingPath };
}

async function amounts(seller, product) {
  const { cost, price, listings } = await seller.product(product);
  return [cost, price, ...listings.map((listing) => listing.price)];
}

async function setFormula(seller, { id }, formula) {
  return seller.finished((await seller.put(`/api/calculations/${id}`, { formula })).task);
}

test('a change to any input runs through cost, base and listing price to the storefront', async ({
  seller,
  server,
}) => {
  const { mug, storefront, base } = await chain(seller, server);
  expect(await amounts(seller, mug)).toEqual(['4.125', '8.25', '9.99']);

  await seller.command('product.update', { productId: mug.id, changes: { pieceCost: '5' } });
  expect(await amounts(seller, mug)).toEqual(['5.125', '10.25', '11.99']);

  await setPricingSettings(seller, { constants: { VAR_MARKUP: '3' } });
  expect(await amounts(seller, mug)).toEqual(['5.125', '15.38', '16.99']);

  await setPricingSettings(seller, { cost_precision: 2 });
  expect(await amounts(seller, mug)).toEqual(['5.13', '15.39', '16.99']);

  expect((await setFormula(seller, base, '{cost} * 4')).counts).toEqual({
    costs: 0,
    prices: 2,
    failed: 0,
  });
  await eventually(() => shown(storefront, mug).price === '22.99');
  expect((await seller.get('/api/calculations')).calculations).toMatchObject([
    { costUsage: 1, usage: 1 },
    { baseUsage: 1, usage: 1 },
    { listingUsage: 1, usage: 1 },
  ]);
});

test('a failed, zero or negative result never becomes a price, and its error goes once it is mended', async ({
  seller,
  server,
}) => {
  const { mug, base, listing } = await chain(seller, server);

  for (const formula of ['{cost} / 0', '{cost} * VAR_MISSING', '0.004', '{cost} - 10', '10^12']) {
    expect((await setFormula(seller, base, formula)).counts, formula).toEqual({
      costs: 0,
      prices: 0,
      failed: 1,
    });
    expect(await amounts(seller, mug)).toEqual(['4.125', '8.25', '9.99']);
    expect((await seller.product(mug)).price_error).toBeTruthy();
  }
  await setFormula(seller, listing, '-{price}');
  await setFormula(seller, base, '20');

  const product = await seller.product(mug);
  expect(product).not.toHaveProperty('price_error');
  expect(product).toMatchObject({
    price: '20.00',
    listings: [{ price: '9.99', price_error: 'The result is zero or less' }],
  });
});

test("a listing's own calculator or typed price beats its channel's default, of which there is one", async ({
  seller,
  server,
}) => {
  const { mug, channel, listingPath } = await chain(seller, server);
  const price = async () => (await amounts(seller, mug))[2];

  await seller.put(listingPath, {
    calculation_id: (await addCalculator(seller, LISTING, '{price} + 10')).id,
  });
  expect(await price()).toBe('18.25');
  await seller.put(listingPath, { price: '7.77' });
  await addCalculator(seller, LISTING, '{price} + 1', { channels: [channel.id] });
  expect(await price()).toBe('7.77');
  await seller.put(listingPath, { price: null });
  expect(await price()).toBe('9.25');

  const { calculations } = await seller.get('/api/calculations');
  expect(calculations.map(({ channels }) => channels)).toEqual([[], [], [], [], [channel.id]]);
});

test("a listing that is linked later takes its channel's default", async ({ seller, server }) => {
  const { storefront, channel } = await chain(seller, server);
  const cap = await seller.addProduct('CAP', 1);
  storefront.shop.list({ id: 'CAP', sku: 'CAP', title: 'Cap', price: '10.00', quantity: 1 });

  await seller.importListings(channel);

  await eventually(() => shown(storefront, cap).price === '11.99');
  expect((await seller.product(cap)).listings[0].price).toBe('11.99');
});

test('deleting a calculator clears it from products and listings, which keep their last price', async ({
  seller,
  server,
}) => {
  const { mug, cost, base, listingPath } = await chain(seller, server);
  const own = await addCalculator(seller, LISTING, '{price} + 10');
  await seller.put(listingPath, { calculation_id: own.id });
  const { cursor } = await seller.pull();

  for (const { id } of [cost, base, own]) await seller.ok('DELETE', `/api/calculations/${id}`);
  await setPricingSettings(seller, { constants: { VAR_MARKUP: '9' } });

  expect(await amounts(seller, mug)).toEqual(['4.125', '8.25', '18.25']);
  const { products, deletions } = await seller.pull(cursor);
  expect(products).toHaveLength(1);
  expect(JSON.stringify(products)).not.toMatch(/calc_id|calculation_id/);
  expect(deletions).toHaveLength(3);
});

test('a calculated price cannot be typed over or imported over until its calculator is taken off', async ({
  seller,
  server,
}) => {
  const { mug } = await chain(seller, server);

  await expect(seller.put(`/api/products/${mug.id}`, { price: 1 })).rejects.toThrow(
    'A calculator sets the price of MUG',
  );
  const task = await seller.importFile('sku,title,price\nMUG,Mug,1.00\nCAP,Cap,2.00');
  expect(task).toMatchObject({ status: 'done', counts: { created: 1, refused: 1 } });

  await seller.put(`/api/products/${mug.id}`, { price: 20, base_calc_id: null });
  expect(await amounts(seller, mug)).toEqual(['4.125', '20.00', '22.99']);
});

test('one call prices many products as the preview foretold, with one audit entry for the reprice', async ({
  seller,
  server,
}) => {
  const rows = Array.from(
    { length: 450 },
    (_, index) => `P${index},Thing,10.00,${index === 0 ? '' : index / 10}`,
  );
  await seller.importFile(['sku,title,price,cost', ...rows].join('\n'));
  const base = await addCalculator(seller, BASE, 'min({cost} * 2, 44)');
  const { products, config } = await seller.pull();
  const foretold = await impactOf(
    [products.map((product) => ({ ...product, base_calc_id: base.id }))],
    { ...config, calculations: [base] },
  );

  const { task } = await seller.post('/api/calculations/assign', {
    product_ids: products.map(({ id }) => id),
    base_calc_id: base.id,
  });

  expect(await seller.finished(task)).toMatchObject({
    done: 450,
    total: 450,
    counts: { prices: 448, failed: 1 },
  });
  expect(foretold).toMatchObject({
    changed: { basePrices: 448 },
    rises: { count: 399 },
    falls: { count: 49 },
    belowCost: { count: 9 },
    failures: { count: 1 },
  });
  expect(foretold.falls.examples.map(({ after }) => after)).toEqual([
    '0.20',
    '0.40',
    '0.60',
    '0.80',
    '1.00',
  ]);
  expect(foretold.belowCost.examples[0]).toMatchObject({
    sku: 'P449',
    after: '44.00',
    cost: '44.90',
  });
  const entries = await server.db
    .selectFrom('audit_entries')
    .select('summary')
    .where('account_id', '=', seller.ids.accountId)
    .where('subject', '=', 'Reprice')
    .execute();
  expect(entries).toEqual([{ summary: 'Prices changed: 448; costs changed: 0; failed: 1' }]);
});

test("many products' listings on one channel take a calculator in one call", async ({
  seller,
  server,
}) => {
  const { mug, channel } = await chain(seller, server);
  const own = await addCalculator(seller, LISTING, '{cost} * 8');

  const { task } = await seller.post('/api/calculations/assign', {
    product_ids: [mug.id],
    listing: { channel: channel.id, calculation_id: own.id },
  });
  await seller.finished(task);

  expect(await amounts(seller, mug)).toEqual(['4.125', '8.25', '33.00']);
});

test.for([
  ["the channel's default", true, '9.99'],
  ['the base price', false, '8.25'],
])(
  'a listing whose calculator is taken off in bulk goes to %s, as previewed',
  async ([, hasDefault, expected], { seller, server }) => {
    const { mug, channel, listing, listingPath, storefront } = await chain(seller, server);
    const own = await addCalculator(seller, LISTING, '{cost} * 8');
    await seller.put(listingPath, { calculation_id: own.id });
    if (!hasDefault) await seller.ok('DELETE', `/api/calculations/${listing.id}`);
    await eventually(() => shown(storefront, mug).price === '33.00');
    const assignment = {
      product_ids: [mug.id],
      listing: { channel: channel.id, calculation_id: null },
    };
    const { products, config, calculations } = await seller.pull();
    const foretold = await impactOf(assigned([products], assignment), { ...config, calculations });

    const { task } = await seller.post('/api/calculations/assign', assignment);

    expect((await seller.finished(task)).counts.prices).toBe(1);
    expect(foretold.falls.examples).toMatchObject([{ before: '33.00', after: expected }]);
    await eventually(() => shown(storefront, mug).price === expected);
  },
);

test('taking calculators off in bulk leaves a price set by hand where no default replaces it', async ({
  seller,
  server,
}) => {
  const { mug, channel, listing, listingPath } = await chain(seller, server);
  await seller.ok('DELETE', `/api/calculations/${listing.id}`);
  await seller.put(listingPath, { price: '12.00' });

  const { task } = await seller.post('/api/calculations/assign', {
    product_ids: [mug.id],
    listing: { channel: channel.id, calculation_id: null },
  });
  await seller.finished(task);

  expect(await amounts(seller, mug)).toEqual(['4.125', '8.25', '12.00']);
  // So that a default which the channel gets later passes it by.
  expect((await seller.product(mug)).listings).toMatchObject([{ manual_price: true }]);
});

test('a calculator chosen offline does not override one assigned since', async ({ seller }) => {
  const cost = await addCalculator(seller, COST, '5');
  const older = await addCalculator(seller, BASE, '{cost} * 2');
  const newer = await addCalculator(seller, BASE, '{cost} * 3');
  const mug = await seller.addProduct('MUG', 0, { cost: 4 });
  const assignment = { product_ids: [mug.id], base_calc_id: newer.id };
  await seller.finished((await seller.post('/api/calculations/assign', assignment)).task);

  const changes = { cost_calc_id: cost.id, base_calc_id: older.id };
  const anHourAgo = { at: new Date(Date.now() - 3_600_000).toISOString() };
  await seller.command('product.update', { productId: mug.id, changes }, anHourAgo);

  expect(await amounts(seller, mug)).toEqual(['5.00', '15.00']);
});

test('formulas read custom fields, each of which is edited and checked on its own', async ({
  seller,
}) => {
  await setPricingSettings(seller, {
    custom_calc_fields: [calcField('extra', { default: '1' }), calcField('duty')],
    custom_product_fields: [productField('fragile', 'checkbox')],
  });
  const base = await addCalculator(seller, BASE, '10 + {extra} + {duty} + {fragile} * 100');
  const mug = await seller.addProduct('MUG', 0, {
    base_calc_id: base.id,
    calc_fields: { duty: 0.5 },
  });
  const edit = (changes, envelope?) =>
    seller.command('product.update', { productId: mug.id, changes }, envelope);
  expect(mug.price).toBe('11.50');

  await edit({ calc_fields: { extra: '2' }, custom_fields: { fragile: '1' } });
  await edit({ calc_fields: { extra: '7', duty: '3' } }, { at: '2020-01-01T00:00:00Z' });
  expect((await seller.product(mug)).price).toBe('115.00');

  await edit({ calc_fields: { extra: null } });
  expect((await seller.product(mug)).price).toBe('114.00');
  expect((await edit({ calc_fields: { duty: 'lots' } })).message).toContain('Give a number');
  expect((await edit({ custom_fields: { colour: 'red' } })).message).toContain('no such field');
});

test('a field marked as a cost leaves the devices of those who may not see costs', async ({
  seller,
  server,
}) => {
  await setPricingSettings(seller, { custom_calc_fields: [calcField('duty')] });
  const mug = await seller.addProduct('MUG', 0, { calc_fields: { duty: '0.731' } });
  const clerk = await server.colleague(seller, ['ProductView', 'CalculatorView', 'PriceEdit']);
  const before = await clerk.pull();
  expect(before.products[0].calc_fields).toEqual({ duty: '0.731' });

  await setPricingSettings(seller, {
    custom_calc_fields: [calcField('duty', { cost: true })],
  });

  const after = await clerk.pull(before.cursor);
  expect(after.reset).toBe(true);
  expect(after.products[0]).not.toHaveProperty('calc_fields');
  expect(
    (await clerk.send('PUT', `/api/products/${mug.id}`, { calc_fields: { duty: 1 } })).status,
  ).toBe(403);
});

test('an edit by somebody who sees no costs or calculators still reprices from them', async ({
  seller,
  server,
}) => {
  const { mug } = await chain(seller, server);
  const clerk = await server.colleague(seller, ['ProductView', 'ProductEdit']);

  await clerk.put(`/api/products/${mug.id}`, { weight: 16 });

  expect(await amounts(seller, mug)).toEqual(['4.25', '8.50', '9.99']);
  expect((await clerk.pull()).calculations).toEqual([]);
});

test("a calculator is refused when it is malformed, reads a later stage, or is of the wrong type or another account's", async ({
  seller,
  server,
}) => {
  const { mug, cost, channel } = await chain(seller, server);
  const stranger = await server.seller();

  await expect(addCalculator(seller, BASE, '(1 + 2')).rejects.toThrow(/parenthes/);
  await expect(addCalculator(seller, BASE, '{price} * 2')).rejects.toThrow('cannot read {price}');
  await expect(addCalculator(seller, BASE, '2', { channels: [channel.id] })).rejects.toThrow(
    'Only a listing calculator',
  );
  await expect(seller.put(`/api/calculations/${cost.id}`, { type: BASE })).rejects.toThrow(
    'is in use',
  );
  await expect(seller.put(`/api/products/${mug.id}`, { base_calc_id: cost.id })).rejects.toThrow(
    'not a base price calculator',
  );
  await expect(stranger.addProduct('X', 0, { cost_calc_id: cost.id })).rejects.toThrow(
    'does not exist',
  );
  await expect(addCalculator(stranger, LISTING, '2', { channels: [channel.id] })).rejects.toThrow(
    'does not exist',
  );
  await expect(
    stranger.post('/api/calculations/assign', { product_ids: [mug.id], base_calc_id: null }),
  ).rejects.toThrow('does not exist');
});

test('a preview gives the unrounded result, or says what is wrong', async ({ seller }) => {
  await setPricingSettings(seller, { constants: { VAR_MARKUP: '1.5' } });
  const preview = async (formula, variables) =>
    (await seller.send('POST', '/api/calculations/preview', { formula, variables })).body;

  expect(await preview('{cost} * VAR_MARKUP', { cost: 4.125 })).toMatchObject({
    success: true,
    result: '6.1875',
  });
  expect(await preview('{cost} * 2', {})).toMatchObject({
    success: false,
    message: 'Variable has no value: cost',
  });
});

test('a pack without a cost of its own keeps its price, and is told why', async ({ seller }) => {
  const base = await addCalculator(seller, BASE, '{cost} * 2');
  const pair = await seller.addPack('PAIR', [[await seller.addProduct('MUG', 0, { cost: 4 }), 2]]);
  await seller.put(`/api/products/${pair.id}`, { price: '19.00' });

  await seller.put(`/api/products/${pair.id}`, { base_calc_id: base.id });
  expect(await seller.product(pair)).toMatchObject({
    price: '19.00',
    price_error: expect.stringContaining('give the pack its own cost'),
  });

  await seller.put(`/api/products/${pair.id}`, { cost: 8 });
  expect((await seller.product(pair)).price).toBe('16.00');
});
