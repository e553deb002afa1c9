import { describe, expect } from 'vitest';
import { ALL_PERMISSIONS } from '../../src/domain/accounts/permissions.ts';
import { toCsv } from '../../src/domain/files/csv.ts';
import { productExportRows } from '../../src/domain/files/product-export.ts';
import { DAY_MS } from '../../src/domain/time.ts';
import { pruneUploads } from '../../src/server/features/imports/uploads.ts';
import { test } from '../support/api-test.ts';
import { uploadTo, workbook } from '../support/files.ts';

const PATH = '/api/product-csv-update';
const SHEET =
  'SKU,Title,Price,Quantity\nMUG,Mug,12.50,4\n,No code,1.00,2\nCAP,=Cap,cheap,1\nmug,Again,1.00,1\n';

const upload = (seller, content) => uploadTo(seller, PATH, content);
const productsOf = async (seller) => (await seller.pull()).products;
const sheetOf = (count) =>
  [
    'SKU,Title,Quantity',
    ...Array.from({ length: count }, (_, index) => `P${index},Product,1`),
  ].join('\n');

async function importFile(seller, content, settings = {}) {
  const file = await upload(seller, content);
  const task = await seller.finished((await seller.post(file.path, settings)).task);
  return { ...file, ...task };
}

async function undo(seller, { path }) {
  return seller.finished((await seller.post(`${path}/undo`)).import.undo);
}

function count(seller, { id }, units, countedAt = new Date().toISOString()) {
  return seller.command('stock.count', { productId: id, count: units, countedAt });
}

describe('importing', () => {
  test("a workbook's error cell is reported, and not taken as empty", async ({ seller }) => {
    const book = workbook({
      Sheet: [
        ['SKU', 'Title', 'Price'],
        ['MUG', 'Mug', { error: '#REF!' }],
      ],
    });
    expect((await importFile(seller, book)).problems).toEqual([
      { row: 2, message: 'Price: "#REF!" is not a number.' },
    ]);
  });

  test('a count that arrives after a later import has set the stock is not applied again', async ({
    seller,
  }) => {
    const mug = await seller.addProduct('MUG', 10);
    const countedAt = new Date().toISOString();
    await importFile(seller, 'SKU,Qty\nMUG,7');
    expect(JSON.stringify(await count(seller, mug, 7, countedAt))).toContain('newer_count');
    expect(await seller.quantity(mug)).toBe(7);
  });

  test("the preview counts stock that would change, and `keep` leaves it but for new products'", async ({
    seller,
  }) => {
    await seller.addProduct('MUG', 10);
    const sheet = 'SKU,Title,Price,Qty\nMUG,Mug,20,44\nCAP,Cap,5,3';
    const { path } = await upload(seller, sheet);
    expect(JSON.stringify(await seller.post(`${path}/preview`, {}))).toContain('"stockChanges":1');

    await importFile(seller, sheet, { quantity: 'keep' });
    expect(await productsOf(seller)).toMatchObject([
      { price: '20.00', on_hand: 10 },
      { on_hand: 3 },
    ]);
  });

  test('good rows are imported, faulty ones listed, and a second import creates none', async ({
    seller,
  }) => {
    const first = await importFile(seller, SHEET);
    expect(first).toMatchObject({
      file_name: 'sheet.csv',
      row_count: 4,
      status: 'done',
      counts: { created: 2, refused: 2 },
    });
    expect(first.samples[0]).toEqual({ SKU: 'MUG', Title: 'Mug', Price: '12.50', Quantity: '4' });
    expect(first.problems).toEqual([
      { row: 4, message: 'Price: "cheap" is not a number.' },
      { row: 5, message: 'The SKU mug is already on row 2.' },
    ]);
    expect((await importFile(seller, SHEET)).counts).toMatchObject({
      created: 0,
      updated: 0,
      unchanged: 2,
    });
  });

  test('the refused rows come back as a file that can be mended and imported', async ({
    seller,
  }) => {
    const { csv } = await seller.get(`${(await importFile(seller, SHEET)).path}/refused`);
    expect(csv.trimEnd().split('\r\n')).toEqual([
      'Problem,SKU,Title,Price,Quantity',
      `"Row 4: Price: ""cheap"" is not a number.",CAP,"'=Cap",cheap,1`,
      'Row 5: The SKU mug is already on row 2.,mug,Again,1.00,1',
    ]);
    await importFile(seller, csv.replace(',cheap,', ',5,'), { mode: 'create' });
    expect((await productsOf(seller)).at(-1)).toMatchObject({
      sku: 'CAP',
      title: '=Cap',
      price: '5.00',
    });
  });

  test('a preview says what would change from what to what, and changes nothing', async ({
    seller,
  }) => {
    await seller.addProduct('MUG', 10);
    await seller.addProduct('CAP', 1);
    const { version } = await seller.pull();
    const file = await upload(
      seller,
      'SKU,Title,Price,Qty,Tags,Supplier\nmug,,12,7,Home > Kitchen,\nCAP,,10,1,,\nNEW,New,,2,,Acme\nBAD,,,,,',
    );

    expect(await file.preview()).toMatchObject({
      counts: { created: 1, updated: 1, unchanged: 1, refused: 1 },
      updated: [
        {
          row: 2,
          sku: 'MUG',
          changes: [
            { label: 'Price', from: '10.00', to: '12.00' },
            { label: 'On hand', from: '10', to: '7' },
            { label: 'Tags', from: '', to: 'Home > Kitchen' },
          ],
        },
      ],
      created: [{ row: 4, sku: 'NEW', changes: [{ to: '2' }, { label: 'Vendor', to: 'Acme' }] }],
      unchanged: [{ row: 3 }],
      problems: [{ row: 5, message: 'No product has the SKU BAD, and a new one needs a title.' }],
      newTags: ['Home', 'Home > Kitchen'],
      newVendors: ['Acme'],
    });
    expect((await seller.pull()).version).toBe(version);
  });

  test.for([
    ['on hand is set', 'qty', {}, 5],
    ['what can be sold is set', 'available', {}, 7],
    ['units are added', 'qty', { quantity: 'add' }, 15],
  ])(
    '%s through the ledger, and an empty cell changes nothing',
    async ([, header, settings, on_hand], { seller }) => {
      const mug = await seller.addProduct('MUG', 10);
      await seller.addOrder(mug, 2);
      await importFile(seller, `sku,price,${header}\nmug,,5`, settings);

      expect(await seller.product(mug)).toMatchObject({
        sku: 'MUG',
        price: '10.00',
        reserved: 2,
        on_hand,
      });
      expect((await seller.ledger(mug)).at(-1)).toMatchObject({
        on_hand_delta: on_hand - 10,
        reason: expect.stringContaining('import of sheet.csv'),
      });
    },
  );

  test('the import follows its own columns, whichever were previewed last', async ({ seller }) => {
    for (const [previewed, imported] of [
      ['location', 'brand'],
      ['packaging', 'packaging'],
    ]) {
      const file = await upload(seller, 'SKU,Title,Extra\nMUG,Mug,Acme');
      await file.preview({ columns: { Extra: 'shipNote' } });
      await file.preview({ columns: { Extra: previewed } });
      await seller.finished((await seller.post(file.path, { columns: { Extra: imported } })).task);
    }
    expect((await productsOf(seller))[0].detail).toMatchObject({
      brand: 'Acme',
      packaging: 'Acme',
    });
  });

  test('the import follows the last preview when a saved mapping has gone since the first', async ({
    seller,
  }) => {
    const earlier = await upload(seller, 'SKU,Title,Price\nCAP,Cap,1');
    const swapped = { columns: { Price: 'cost' }, saveMapping: true };
    await seller.finished((await seller.post(earlier.path, swapped)).task);

    const file = await upload(seller, 'SKU,Title,Price\nMUG,Mug,12');
    expect((await file.preview()).mapping.Price).toBe('cost');
    const { mappings } = await seller.get('/api/file-mappings?kind=products');
    await seller.ok('DELETE', `/api/file-mappings/${mappings[0].id}`);
    expect((await file.preview()).mapping.Price).toBe('price');
    await seller.finished((await seller.post(file.path, {})).task);
    expect((await productsOf(seller)).find(({ sku }) => sku === 'MUG').price).toBe('12.00');
  });

  test('an upload is imported once, however often that is asked for', async ({ seller }) => {
    const mug = await seller.addProduct('MUG', 10);
    const { path } = await upload(seller, 'SKU,Qty\nMUG,5');
    const start = async () => (await seller.post(path, { quantity: 'add' })).task;
    const tasks = [...(await Promise.all([start(), start()])), await start()];
    await seller.finished(tasks[0]);
    expect([new Set(tasks.map(({ id }) => id)).size, await seller.quantity(mug)]).toEqual([1, 15]);
  });

  test.for([
    ['create', ['Title of MUG', 'Cap']],
    ['update', ['Mug']],
  ])('the mode %s passes over the other rows', async ([mode, titles], { seller }) => {
    await seller.addProduct('MUG');
    expect(
      (await importFile(seller, 'SKU,Title\nMUG,Mug\nCAP,Cap', { mode })).counts,
    ).toMatchObject({ ignored: 1, refused: 0 });
    expect((await productsOf(seller)).map(({ title }) => title)).toEqual(titles);
  });

  test("a shop's variants form a group, and its tags are added to the product's own", async ({
    seller,
  }) => {
    const { tag } = await seller.post('/api/tags', { name: 'Ours' });
    await seller.addProduct('TEE-S', 0, { tags: [tag.id] });
    await importFile(
      seller,
      'Handle,Title,Tags,Option1 Name,Option1 Value,Variant SKU,Variant Price\ntee,Tee,Summer,Size,S,TEE-S,9\ntee,,,,M,TEE-M,9',
    );

    const [small, medium] = await productsOf(seller);
    expect(small).toMatchObject({
      title: 'Tee - S',
      attributes: { Size: 'S' },
      group: { title: 'Tee', base_sku: 'tee' },
    });
    expect([medium.group, small.tags]).toEqual([small.group, [tag.id, ...medium.tags]]);
  });

  test('a question is asked before anything starts, and a saved mapping serves the next file', async ({
    seller,
  }) => {
    const file = await upload(seller, 'Kood;Nimi;Hind\nA;Alasi;1.250');
    const columns = { Kood: 'sku', Nimi: 'title', Hind: 'price' };
    const errorsOf = async (settings) =>
      Object.keys((await seller.send('POST', file.path, settings)).body.errors);
    expect([
      await errorsOf({}),
      await errorsOf({ columns }),
      await errorsOf({ columns: { Hind: 'rrp' } }),
    ]).toEqual([['columns'], ['decimal'], ['columns']]);
    await seller.finished(
      (await seller.post(file.path, { columns, decimal: 'comma', saveMapping: true })).task,
    );

    const next = 'Nimi;Kood;Hind\nPolt;B;2';
    await importFile(seller, next);
    expect(await productsOf(seller)).toMatchObject([
      { price: '1250.00' },
      { sku: 'B', price: '2.00' },
    ]);
    const [saved] = (await seller.get('/api/file-mappings?kind=products')).mappings;
    await seller.ok('DELETE', `/api/file-mappings/${saved.id}`);
    expect((await upload(seller, next)).mapping).toEqual({ Kood: null, Nimi: null, Hind: null });
  });

  test('a workbook is read in a thread, and so is refused there when it is broken', async ({
    seller,
    server,
  }) => {
    const bytes = workbook({
      Stock: [
        ['SKU', 'Title', 'Price'],
        ['0017', 'Anvil', 19.99],
      ],
    });
    const { status, body } = await seller.upload(bytes.subarray(0, 200));
    expect([status, body.errors.file]).toEqual([422, [expect.stringContaining('damaged')]]);
    expect(
      await server.db
        .selectFrom('imports')
        .select('id')
        .where('account_id', '=', seller.ids.accountId)
        .execute(),
    ).toEqual([]);

    await importFile(seller, bytes);
    expect(await productsOf(seller)).toMatchObject([{ sku: '0017', price: '19.99' }]);
  });
});

describe('permissions', () => {
  test('a column that the user may not change is left out, and cannot be asked for', async ({
    server,
    seller,
  }) => {
    const mug = await seller.addProduct('MUG', 1, { cost: '3.21' });
    const editor = await server.colleague(seller, ['ProductView', 'ProductEdit', 'PriceView']);
    const file = await upload(
      editor,
      'SKU,Title,Price,Cost,Qty,Tags\nMUG,Big mug,1,1,9,Sale\nCAP,Cap,1,1,9,',
    );
    expect(file.warnings.join()).toMatch(/PriceEdit.*CostEdit.*QuantityEdit/);
    expect(JSON.stringify(await file.preview())).not.toContain('3.21');
    expect((await editor.send('POST', file.path, { columns: { Price: 'price' } })).status).toBe(
      403,
    );

    const { problems } = await editor.finished((await editor.post(file.path, {})).task);
    expect(problems.map(({ message }) => message).join()).toMatch(/ReportConfig.*ProductCreate/);
    expect(await seller.product(mug)).toMatchObject({
      title: 'Big mug',
      price: '10.00',
      cost: '3.21',
      quantity: 1,
    });
  });

  test("a file is its uploader's and the owner's", async ({ server, seller }) => {
    const [first, second] = [
      await server.colleague(seller, ALL_PERMISSIONS),
      await server.colleague(seller, ALL_PERMISSIONS),
    ];
    const { path } = await importFile(first, SHEET);
    const statusFor = async (user) => (await user.send('GET', `${path}/refused`)).status;
    expect([await statusFor(first), await statusFor(seller), await statusFor(second)]).toEqual([
      200, 200, 404,
    ]);
    expect((await second.get(PATH)).imports).toEqual([]);
  });
});

describe('a catalogue with every kind of field', () => {
  const EVERYTHING = [
    'SKU,Title,Status,Price,Cost,Qty,Barcode,Location,Weight (kg),Virtual,Tags,Vendor,Vendor code,Piece cost,Price calculator,Variant group,Options,Properties,Ship note,Origin,Markup',
    '0017,"=SUM(A1), ""big""",Draft,5,1.125,-3,"012345678905, 4006381333931",-A1,1.25,no,"Home > Kitchen, Sale",Acme,007,0.5,,Mugs,Size: M; Colour: Red,"{""a;b"":""c""}","+2 inserts\n@door",Peru,1.5',
    "''quoted,Second,Active,,2,4,,,,yes,Sale,,,,Double,Mugs,Size: L,,,,",
  ].join('\n');

  async function prepare(seller) {
    await seller.post('/api/configurations/batch', {
      custom_product_fields: [
        { form_id: 'origin', label: 'Origin' },
        { form_id: 'rrp', label: 'Price' },
      ],
      custom_calc_fields: [{ form_id: 'markup', label: 'Markup' }],
    });
    await seller.post('/api/calculations', { name: 'Double', formula: '{cost} * 2' });
  }

  async function exportOf(user) {
    const { products, config, tags, calculations, vendors } = await user.pull();
    const { permissions } = user.identity.account;
    return toCsv(
      productExportRows(products, {
        config,
        permissions,
        tags,
        calculators: calculations,
        vendors,
      }),
    );
  }

  test('its export imports again with no change, here and in an empty account', async ({
    server,
    seller,
  }) => {
    await prepare(seller);
    expect((await importFile(seller, EVERYTHING)).problems).toEqual([]);
    const [mug, second] = await productsOf(seller);
    expect(mug).toMatchObject({
      sku: '0017',
      status: 3,
      vendor_code: '007',
      custom_fields: { origin: 'Peru' },
      calc_fields: { markup: '1.5' },
      detail: { weight: 1.25, weightUnit: 'kg' },
    });
    expect(second).toMatchObject({ sku: "'quoted", price: '4.00', group: mug.group });

    const csv = await exportOf(seller);
    const other = await server.seller();
    await prepare(other);
    await importFile(other, csv);
    expect(await exportOf(other)).toBe(csv);

    await seller.addOrder(mug, 1);
    await seller.addPack('SET', [[second, 2]]);
    expect(await importFile(seller, await exportOf(seller))).toMatchObject({
      layout: 'packhouse-products',
      counts: { unchanged: 3 },
      problems: [],
    });
  });

  test('an export leaves out what the user may not see', async ({ server, seller }) => {
    await prepare(seller);
    await importFile(seller, EVERYTHING);
    const csv = await exportOf(await server.colleague(seller, ['ProductView']));
    expect(csv).toContain('Peru');
    expect(csv).not.toMatch(/Cost|Vendor|calculator|Markup|1\.125|Acme|,Price,/);
  });

  test('undoing an import that changed all of it brings all of it back', async ({ seller }) => {
    await prepare(seller);
    const { tag } = await seller.post('/api/tags', { name: 'Old' });
    await seller.addProduct('0017', 10, { tags: [tag.id], location: 'B2' });
    await seller.addProduct("'quoted", 0, { cost: '1' });
    await importFile(seller, 'SKU,Variant group\n0017,Former');
    const before = await exportOf(seller);

    const done = await importFile(seller, `${EVERYTHING}\nNEW,New,,,,5,,,,,Fresh`);
    expect(done.counts).toMatchObject({ created: 1, updated: 2 });
    expect(await undo(seller, done)).toMatchObject({
      counts: { deleted: 1, restored: 2 },
      problems: [],
    });
    expect(await exportOf(seller)).toBe(before);
    expect(await seller.pull()).toMatchObject({ tags: [{ name: 'Old' }], vendors: [] });
  });
});

describe('undoing', () => {
  test('keeps the sales and edits made since, and happens once', async ({ seller }) => {
    const mug = await seller.addProduct('MUG', 10);
    const done = await importFile(seller, 'SKU,Title,Price,Qty\nMUG,Renamed,20,50\nCAP,Cap,5,5');
    const cap = (await productsOf(seller)).find(({ sku }) => sku === 'CAP');
    await seller.addOrder(mug, 3);
    await seller.addOrder(cap, 1);
    await seller.put(`/api/products/${mug.id}`, { price: '25.00' });

    const { problems } = await undo(seller, done);
    await undo(seller, done);
    expect(await seller.product(mug)).toMatchObject({
      title: 'Title of MUG',
      price: '25.00',
      on_hand: 10,
      quantity: 7,
    });
    expect(problems.map(({ message }) => message)).toEqual([
      expect.stringContaining('CAP is on an order'),
      expect.stringContaining('MUG has been edited since'),
    ]);
  });

  test('leaves stock that has been counted since', async ({ seller }) => {
    const mug = await seller.addProduct('MUG', 10);
    const wrong = await importFile(seller, 'SKU,Qty\nMUG,100');
    await count(seller, mug, 12);

    const { problems } = await undo(seller, wrong);
    expect(await seller.quantity(mug)).toBe(12);
    expect(problems).toEqual([{ message: 'MUG has been counted since. Its stock stays.' }]);
  });

  test.for([
    ['a field', 'SKU,Price\nMUG,20', 'SKU,Price\nMUG,30'],
    ['the stock', 'SKU,Qty\nMUG,100', 'SKU,Qty\nMUG,12'],
    ['a product that it created', 'SKU,Title,Qty\nCAP,Cap,3', 'SKU,Location,Tags\nCAP,A1,Sale'],
  ])('waits for a later import that changed %s', async ([, first, second], { seller }) => {
    await seller.addProduct('MUG', 10);
    const state = async () =>
      (await productsOf(seller)).map(({ sku, price, on_hand }) => [sku, price, on_hand]);
    const before = await state();
    const [older, newer] = [await importFile(seller, first), await importFile(seller, second)];

    expect((await seller.send('POST', `${older.path}/undo`)).body.message).toMatch(
      /^A later import, sheet\.csv, changed (MUG|CAP) again\. Undo that one first/,
    );
    await undo(seller, newer);
    expect((await undo(seller, older)).problems).toEqual([]);
    expect(await state()).toEqual(before);
  });

  test('takes back an older import where later ones changed other things', async ({ seller }) => {
    const mug = await seller.addProduct('MUG', 10, { price: '10.00' });
    const older = await importFile(seller, 'SKU,Price,Qty\nMUG,20,100');
    const newer = await importFile(seller, 'SKU,Title,Qty\nMUG,Cup,5', { quantity: 'add' });

    await undo(seller, older);
    expect(await seller.product(mug)).toMatchObject({
      price: '10.00',
      title: 'Cup',
      on_hand: 15,
    });
    await undo(seller, newer);
    expect(await seller.product(mug)).toMatchObject({ price: '10.00', on_hand: 10 });
  });

  test("says whom to ask about a colleague's later import", async ({ server, seller }) => {
    await seller.addProduct('MUG');
    const editor = await server.colleague(seller, ['ProductEdit', 'ProductCreate']);
    const older = await importFile(editor, 'SKU,Title\nMUG,Cup');
    await importFile(seller, 'SKU,Title\nMUG,Beaker');
    expect((await editor.send('POST', `${older.path}/undo`)).body.message).toMatch(
      /^A later import by .* Ask them or the owner/,
    );
  });

  test('takes back two imports, newest first, and a count from between them then holds', async ({
    seller,
  }) => {
    const mug = await seller.addProduct('MUG', 10);
    const first = await importFile(seller, 'SKU,Qty\nMUG,100');
    const between = new Date().toISOString();
    await undo(seller, await importFile(seller, 'SKU,Qty\nMUG,12'));
    await undo(seller, first);
    expect(await seller.quantity(mug)).toBe(10);

    await count(seller, mug, 9, between);
    expect(await seller.quantity(mug)).toBe(9);
  });

  test('keeps a created product that has been edited, and says what stock it keeps', async ({
    seller,
  }) => {
    const done = await importFile(seller, 'SKU,Title,Qty\nMUG,Mug,1999\nCAP,Cap,1');
    const mug = (await productsOf(seller)).find(({ sku }) => sku === 'MUG');
    const later = await importFile(seller, 'SKU,Location\nMUG,A1');
    await seller.put(`/api/products/${mug.id}`, { brand: 'Acme' });
    await undo(seller, later);
    expect(await undo(seller, done)).toMatchObject({
      counts: { deleted: 1, kept: 1 },
      problems: [{ message: expect.stringMatching(/^MUG has been edited.*its 1999 on hand/) }],
    });
  });

  test('archives what the user may not delete', async ({ server, seller }) => {
    const editor = await server.colleague(seller, ['ProductEdit', 'ProductCreate']);
    await undo(editor, await importFile(editor, 'SKU,Title\nCAP,Cap'));
    expect(await productsOf(seller)).toMatchObject([{ sku: 'CAP', status: 2 }]);
  });

  test('is open for 30 days, after which the file and the journal go', async ({ ownServer }) => {
    const server = await ownServer();
    const seller = await server.seller();
    const { path } = await importFile(seller, SHEET);
    await upload(seller, SHEET);
    server.clockOffsetMs = 32 * DAY_MS;
    await seller.logIn(seller.credentials);
    await pruneUploads(server.services);

    expect((await seller.send('POST', `${path}/undo`)).body.message).toContain('30 days');
    const rowsIn = async (table) =>
      (await server.db.selectFrom(table).select('id').execute()).length;
    expect([
      await rowsIn('imports'),
      await rowsIn('import_files'),
      await rowsIn('import_chunks'),
    ]).toEqual([1, 0, 0]);
  });

  test('an import that a restart interrupts goes on where it was, and can be undone', async ({
    ownServer,
  }) => {
    const server = await ownServer();
    const seller = await server.seller();
    const { path } = await upload(seller, sheetOf(1200));
    const { task } = await server.restartDuringTask(seller, () =>
      seller.post(path, { quantity: 'add' }),
    );

    expect((await seller.finished(task)).counts).toMatchObject({ created: 1200, updated: 0 });
    expect((await undo(seller, { path })).counts).toEqual({ deleted: 1200 });
    expect(await server.faults()).toEqual([]);
  });
});
