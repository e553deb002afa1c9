import { describe, expect } from 'vitest';
import { sell, test } from '../support/api-test.ts';
import { eventually, gate } from '../support/eventually.ts';

/** Connects a storefront with these listings, each under its SKU or else its title, and imports them. */
async function storeWith({ server, seller }, listings) {
  const store = await server.storefront();
  for (const { sku = null, title = `Listed ${sku}`, ...more } of listings)
    store.shop.list({ id: sku ?? title, sku, title, price: '10.00', quantity: 5, ...more });
  return { store, channel: await seller.connect(store) };
}

const unlinked = async (seller) => (await seller.get('/api/remote-listings')).listings.data;
const jobOf = async (seller, { id }) => (await seller.get(`/api/remote-listings/status/${id}`)).job;
const productsOf = async (seller) => (await seller.get('/api/products')).products.data;
const reprocess = async (seller, { id }) =>
  seller.finished((await seller.post(`/api/remote-listings/reprocess/${id}`)).task);
const processBatch = async (seller, listings) =>
  seller.finished((await seller.post('/api/remote-listings/batch-process', { listings })).task);
const createAll = async (seller) =>
  processBatch(
    seller,
    (await unlinked(seller)).map(({ id }) => ({ id, action: 'create' })),
  );
const numbered = (length) => Array.from({ length }, (_, at) => ({ sku: `P${at}` }));
const tee = (Size, more = {}) => ({
  sku: `TEE-${Size}`,
  variation: { of: 'Pocket Tee', options: { Size } },
  ...more,
});

describe('an import', () => {
  test('links by SKU, scores the rest, and counts each', async ({ server, seller }) => {
    await seller.addProduct('MUG');
    const cap = await seller.addProduct('CAP-1', 0, { title: 'Canvas cap' });
    await seller.addProduct('LAMP', 0, { barcodes: ['012345678905'] });
    await seller.addProduct('PEN', 0, { title: 'Brass fountain pen' });
    const { channel } = await storeWith({ server, seller }, [
      { sku: 'mug' },
      { sku: 'cap_1' },
      { sku: 'X1', barcode: '0012345678905' },
      { title: 'Fountain pen, brass' },
      { sku: 'NEW' },
      { sku: 'BAD', price: 'free' },
    ]);

    const listings = await unlinked(seller);
    expect(listings.map(({ match_type, matches }) => [match_type, matches[0]?.sku])).toEqual([
      ['sku', 'CAP-1'],
      ['barcode', 'LAMP'],
      ['title', 'PEN'],
      ['none', undefined],
    ]);
    expect(listings[0]).toMatchObject({
      type: 'oblivia',
      matches: [{ product_id: cap.id, score: 85, title: 'Canvas cap' }],
    });
    const job = await jobOf(seller, channel);
    expect(job).toMatchObject({
      status: 'done',
      stepId: 3,
      stepOf: 3,
      atEnd: expect.any(String),
      counts: { raw: 6, existing: 0, linked: 1, unlinked: 4, broken: 1 },
      problems: [expect.stringContaining('BAD could not be read')],
    });
    expect((await seller.get('/api/remote-listings/status')).jobs).toEqual([job]);
  });

  test('shows its step to a colleague, and is not started twice', async ({ server, seller }) => {
    const { store, channel } = await storeWith({ server, seller }, [{ sku: 'MUG' }]);
    const held = gate();
    store.intercept = () => held.opened.then(() => undefined);
    const start = () => seller.post(`/api/remote-listings/init-job/${channel.id}`);
    const [{ task }, again] = [await start(), await start()];

    const colleague = await server.colleague(seller, ['ListingCreate']);
    expect(await jobOf(colleague, channel)).toMatchObject({
      status: 'running',
      stepId: 1,
      atEnd: null,
    });
    held.open();
    expect([again.task.id, (await seller.finished(task)).status]).toEqual([task.id, 'done']);
  });

  test('forgets an unlinked listing that has gone, and reports a linked one', async ({
    server,
    seller,
  }) => {
    const mug = await seller.addProduct('MUG');
    await seller.addProduct('CAP');
    const skus = [{ sku: 'MUG' }, { sku: 'CAP' }, { sku: 'OLD' }];
    const { store, channel } = await storeWith({ server, seller }, skus);
    await eventually(async () => (await seller.channel(channel)).listings.queued === 0);
    for (const id of ['MUG', 'OLD']) store.shop.listings.delete(id);
    await seller.importListings(channel);

    expect(await jobOf(seller, channel)).toMatchObject({
      counts: { raw: 1, existing: 1, unlinked: 0, broken: 1 },
      problems: ['Listed MUG (MUG) is linked, but the channel did not list it.'],
    });
    expect((await seller.product(mug)).listings).toHaveLength(1);
  });

  test('without insert_exact_match, the same SKU is only a match', async ({ server, seller }) => {
    await seller.post('/api/configurations/batch', { insert_exact_match: false });
    await seller.addProduct('MUG');
    await storeWith({ server, seller }, [{ sku: 'MUG' }]);
    expect(await unlinked(seller)).toMatchObject([{ matches: [{ sku: 'MUG', score: 100 }] }]);
  });

  test("reprocessing uses today's products, and does not call the channel", async ({
    server,
    seller,
  }) => {
    const gone = await seller.addProduct('CAP-1');
    const { channel } = await storeWith({ server, seller }, [{ sku: 'MUG' }, { sku: 'CAP1' }]);
    await seller.put(`/api/channels/${channel.id}`, { paused: true });
    await seller.send('DELETE', `/api/products/${gone.id}`);
    await seller.addProduct('MUG');
    await seller.addProduct('CAP.1');
    const bestOfEach = async () => (await unlinked(seller)).map(({ matches }) => matches[0]?.sku);
    expect(await bestOfEach()).toEqual(['MUG', undefined]);

    expect((await reprocess(seller, channel)).counts).toMatchObject({ linked: 1, unlinked: 1 });
    expect(await bestOfEach()).toEqual(['CAP.1']);
    await seller.importListings(channel);
    expect(await jobOf(seller, channel)).toMatchObject({
      status: 'failed',
      message: 'The channel is paused, or waits for a sign-in.',
    });
  });
});

describe('a product made from a listing', () => {
  test('takes the names that it is given, and loses what has sold since the import', async ({
    server,
    seller,
  }) => {
    const { store } = await storeWith({ server, seller }, [{ sku: 'L1', barcode: '0412' }]);
    server.clockOffsetMs += 1000;
    sell(store, { sku: 'L1' }, 2);
    await eventually(async () => (await seller.orders()).length === 1);

    const [{ id }] = await unlinked(seller);
    const names = { sku: 'LAMP', title: 'Brass lamp' };
    const { product } = await seller.post(`/api/remote-listings/create-product/${id}`, names);
    expect(product).toMatchObject({
      ...names,
      quantity: 3,
      on_hand: 5,
      detail: { barcodes: ['0412'] },
    });
  });

  test('needs only ProductCreate, which shows no price or product and links to none', async ({
    server,
    seller,
  }) => {
    const cap = await seller.addProduct('CAP-1');
    await storeWith({ server, seller }, [{ sku: 'CAP1' }]);
    const creator = await server.colleague(seller, ['ProductCreate']);
    const [{ id, price, matches }] = await unlinked(creator);
    expect([price, matches]).toEqual([undefined, []]);

    const listings = [{ id, action: 'attach', product_id: cap.id }];
    const refused = await creator.send('POST', '/api/remote-listings/batch-process', { listings });
    expect(refused.status).toBe(403);
    const { product } = await creator.post(`/api/remote-listings/create-product/${id}`, {});
    expect(await seller.product(product)).toMatchObject({ quantity: 5, price: '10.00' });
  });
});

describe('variations', () => {
  test('become one group, whether their products are old or new, and whenever they come', async ({
    server,
    seller,
  }) => {
    await seller.addProduct('TEE-S');
    const { store, channel } = await storeWith({ server, seller }, [
      tee('S'),
      tee('M'),
      { sku: 'MUG' },
    ]);
    await createAll(seller);
    store.shop.list({ ...tee('L'), title: 'Large', price: '10.00', quantity: 1 });
    await seller.importListings(channel);
    await createAll(seller);

    const [small, medium, mug, large] = await Promise.all(
      (await productsOf(seller)).map((product) => seller.product(product)),
    );
    const { group } = await seller.get(`/api/product-groups/${small.group_id}`);
    expect(group).toMatchObject({ title: 'Pocket Tee', base_sku: 'TEE', sku: 'TEE-$P' });
    expect([medium, large]).toMatchObject([
      { group_id: group.id, attributes: { Size: 'M' } },
      { group_id: group.id, attributes: { Size: 'L' } },
    ]);
    expect(mug.group_id).toBeFalsy();
  });

  test('join the group that the seller has made', async ({ server, seller }) => {
    const small = await seller.addProduct('TEE-S', 0, { attributes: { Fit: 'Slim' } });
    const names = { title: 'Tees', base_sku: 'T' };
    const { group } = await seller.post('/api/product-groups', {
      ...names,
      product_ids: [small.id],
    });
    await storeWith({ server, seller }, [tee('S'), tee('M')]);
    await createAll(seller);
    expect((await productsOf(seller)).map(({ group_id }) => group_id)).toEqual([
      group.id,
      group.id,
    ]);
    expect((await seller.product(small)).attributes).toEqual({ Fit: 'Slim' });
  });
});

describe('a batch', () => {
  test('does all that it can, and leaves each refusal on its listing', async ({
    server,
    seller,
  }) => {
    const mug = await seller.addProduct('MUG');
    const foreign = await (await server.seller()).addProduct('MUG');
    await storeWith(
      { server, seller },
      [...'ABCDEF'].map((sku) => ({ sku })),
    );
    const [a, b, c, d, e, f] = (await unlinked(seller)).map(({ id }) => id);
    await seller.post(`/api/remote-listings/attach-product/${f}/${mug.id}`);

    const task = await processBatch(seller, [
      { id: a, action: 'attach', product_id: mug.id },
      { id: b, action: 'create', sku: 'LAMP', title: 'Lamp' },
      { id: c, action: 'create', sku: 'lamp' },
      { id: d, action: 'create', sku: 'mug' },
      { id: e, action: 'attach', product_id: foreign.id },
      { id: f, action: 'create' },
    ]);
    expect(task).toMatchObject({ status: 'done', counts: { linked: 1, created: 1, failed: 4 } });
    expect(task.problems.at(-1).message).toBe('Listed F: That listing is already linked to MUG.');
    expect((await unlinked(seller)).map((listing) => listing.import)).toEqual([
      { success: false, sku: 'lamp', message: 'Another product already has the SKU lamp.' },
      { success: false, sku: 'mug', message: 'Another product already has the SKU MUG.' },
      { success: false, message: 'That product does not exist.' },
    ]);
    expect(await productsOf(seller)).toMatchObject([
      { sku: 'MUG' },
      { sku: 'LAMP', title: 'Lamp' },
    ]);
  });

  test('of several hundred goes on after a restart, and does nothing twice', async ({
    ownServer,
  }) => {
    const server = await ownServer();
    const seller = await server.seller();
    await storeWith({ server, seller }, numbered(400));
    const listings = (await unlinked(seller)).map(({ id }) => ({ id, action: 'create' }));
    const { task } = await seller.post('/api/remote-listings/batch-process', { listings });
    await eventually(() => server.db.selectFrom('products').select('id').executeTakeFirst());
    await server.restart();

    expect((await seller.finished(task)).counts).toEqual({ linked: 0, created: 400, failed: 0 });
    expect([await unlinked(seller), await server.faults()]).toEqual([[], []]);
  });
});

test('long work lets the server do something else after each of its parts', async ({
  server,
  seller,
}) => {
  const { channel } = await storeWith({ server, seller }, numbered(500));
  // A report counts only if the event loop has turned since the last one that did.
  let [reports, hasTurned] = [0, true];
  const unsubscribe = server.services.events.subscribe(seller.ids.accountId, ({ type }) => {
    if (type !== 'task-update' || !hasTurned) return;
    [reports, hasTurned] = [reports + 1, false];
    setImmediate(() => (hasTurned = true));
  });
  await reprocess(seller, channel);
  const whileMatching = reports;
  await createAll(seller);
  unsubscribe();
  expect(Math.min(whileMatching, reports - whileMatching)).toBeGreaterThanOrEqual(8);
});
