import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect } from 'vitest';
import { test } from '../support/api-test.ts';
import { createAccountByCli, OWNER, packhouse, serveByCli } from '../support/cli.ts';
import { eventually } from '../support/eventually.ts';
import { emptyPlace } from '../support/place.ts';
import { Seller } from '../support/seller.ts';

const SHEET =
  'SKU,Title,Price,Quantity\nMUG,Mug,12.50,4\n,No code,1.00,2\nCAP,Cap,cheap,1\nmug,Again,1.00,1\n';

describe('over HTTP', () => {
  test('good rows are imported, faulty ones listed, and a second import creates none', async ({
    seller,
  }) => {
    const first = await seller.importFile(SHEET);
    expect(first).toMatchObject({ status: 'done', counts: { created: 2, refused: 2 } });
    expect(first.problems).toEqual([
      { row: 4, message: 'price: "cheap" is not a number.' },
      { row: 5, message: 'The SKU mug is already on row 2.' },
    ]);
    expect((await seller.importFile(SHEET)).counts).toMatchObject({
      created: 0,
      updated: 0,
      unchanged: 2,
    });
  });

  test('a sheet sets what is on hand through the ledger, and an empty cell changes nothing', async ({
    seller,
  }) => {
    const mug = await seller.addProduct('MUG', 10);
    await seller.addOrder(mug, 2);
    const { problems } = await seller.importFile('sku,price,qty\nmug,,5\nNEW,1,1');

    expect(await seller.product(mug)).toMatchObject({
      sku: 'MUG',
      price: '10.00',
      quantity: 3,
      on_hand: 5,
    });
    expect(problems).toEqual([
      { row: 3, message: 'No product has the SKU NEW, and a new one needs a title.' },
    ]);
  });

  test('a file is refused whole if it needs a permission that the user lacks', async ({
    server,
    seller,
  }) => {
    const editor = await server.colleague(seller, ['ProductEdit', 'ProductCreate', 'QuantityEdit']);
    expect((await editor.upload(SHEET)).body.message).toContain('PriceEdit');
  });

  test('an import that a restart interrupts goes on where it was', async ({ ownServer }) => {
    const server = await ownServer();
    const seller = await server.seller();
    const rows = Array.from({ length: 3000 }, (_, index) => `P${index},Product,1`);
    const { body } = await seller.upload(['SKU,Title,Quantity', ...rows].join('\n'));
    const restarted = new Promise((resolve) => {
      let commits = 0;
      server.services.events.subscribe(
        seller.ids.accountId,
        () => ++commits === 3 && resolve(server.restart()),
      );
    });
    const { task } = await seller.post(`/api/product-csv-update/${body.file_id}`, {});
    await restarted;

    expect((await seller.finished(task)).counts).toMatchObject({ created: 3000, unchanged: 0 });
    expect(await server.faults()).toEqual([]);
  });
});

describe('from the command line', () => {
  async function placeWith(text, { onTestFinished }) {
    const place = await emptyPlace();
    onTestFinished(place.remove);
    const file = join(place.dataDir, 'products.csv');
    writeFileSync(file, text);
    return { place, run: (...flags) => packhouse(place, ['import', 'products', file, ...flags]) };
  }

  test('a dry run reports and changes nothing, and a real one reaches a running server', async ({
    onTestFinished,
  }) => {
    const { place, run } = await placeWith(SHEET, { onTestFinished });
    await createAccountByCli(place);
    const server = await serveByCli(place);
    onTestFinished(() => server.stop());
    const seller = await new Seller(server.url).logIn(OWNER);

    const dry = JSON.parse((await run('--dry-run', '--json')).stdout);
    expect(dry).toMatchObject({
      layout: 'plain-products',
      read: { items: 4, quantity: 7, value: '53.00' },
      created: 2,
      updated: 0,
      skipped: 2,
    });
    expect(dry.rows[0]).toMatchObject({ row: 2, sku: 'MUG', price: '12.50', quantity: 4 });
    const { version, products } = await seller.pull();
    expect(products).toEqual([]);

    let events = '';
    const stream = (await seller.fetch('/api/sse-messenger')).body.pipeThrough(
      new TextDecoderStream(),
    );
    stream
      .pipeTo(new WritableStream({ write: (text) => void (events += text) }))
      .catch(() => undefined);
    expect(await run()).toMatchObject({
      status: 0,
      stdout: expect.stringContaining('2 created, 0 updated, 2 skipped'),
    });
    await eventually(() => events.includes(`"version":${version + 1}`));
    expect(await server.stop()).toBe(0);
  });

  test('a failure exits non-zero with its cause, and the flag that settles it', async ({
    onTestFinished,
  }) => {
    const { place, run } = await placeWith('SKU;Title;Price\nA;Anvil;1.250', { onTestFinished });
    const failure = (text) => ({ status: 1, stdout: '', stderr: expect.stringContaining(text) });

    expect(await run()).toEqual(failure('Use --decimal point or --decimal comma'));
    expect(await run('--decimal', 'comma')).toEqual(failure('There is no account yet'));
    await createAccountByCli(place, 'One', 'one');
    expect(await createAccountByCli(place, 'Two', 'ONE')).toEqual(
      failure('That login ID is taken'),
    );
    await createAccountByCli(place, 'Two', 'two');
    expect(await run('--decimal', 'comma')).toEqual(failure('--account'));
    expect((await run('--decimal', 'comma', '--account', 'Two')).stdout).toContain('1 created');
  });
});
