import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { openServices } from '../../src/server/services.ts';
import { createAccountByCli, launch, OWNER, packhouse, serveByCli } from '../support/cli.ts';
import { eventually } from '../support/eventually.ts';
import { emptyPlace } from '../support/place.ts';
import { Seller } from '../support/seller.ts';

const failure = (text) => ({ status: 1, stdout: '', stderr: expect.stringContaining(text) });

async function placeWith(kind, text, { onTestFinished }) {
  const place = await emptyPlace();
  onTestFinished(place.remove);
  const file = join(place.dataDir, 'sheet.csv');
  writeFileSync(file, text);
  return { place, file, run: (...flags) => packhouse(place, ['import', kind, file, ...flags]) };
}

test('a dry run reports and changes nothing, and a real one reaches a running server', async ({
  onTestFinished,
}) => {
  const sheet =
    'SKU,Title,Price,Quantity\nMUG,Mug,12.50,4\n,No code,1.00,2\nCAP,Cap,cheap,1\nmug,Again,1.00,1\n';
  const { place, run } = await placeWith('products', sheet, { onTestFinished });
  await createAccountByCli(place);
  const server = await serveByCli(place);
  onTestFinished(() => server.stop());
  const seller = await new Seller(server.url).logIn(OWNER);

  const dry = JSON.parse((await run('--dry-run', '--json')).stdout);
  const report = {
    layout: 'plain-products',
    read: { items: 4, quantity: 8, value: '53.00' },
    created: 2,
    updated: 0,
    skipped: 2,
  };
  expect(dry).toMatchObject(report);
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
  expect(JSON.parse((await run('--json')).stdout)).toEqual({ ...report, problems: dry.problems });
  await eventually(() =>
    [...events.matchAll(/"version":(\d+)/g)].some(([, seen]) => seen > version),
  );
  expect(await server.stop()).toBe(0);
});

test('a failure exits non-zero with its cause, and the flag that settles it', async ({
  onTestFinished,
}) => {
  const { place, run } = await placeWith('products', 'SKU;Title;Price\nA;Anvil;1.250', {
    onTestFinished,
  });
  expect(await run('--dry-run')).toEqual(failure('"Price", 1.250 could be thousands or decimals'));
  expect(await run('--decimal', 'comma')).toEqual(failure('There is no Packhouse database'));
  await createAccountByCli(place, 'One', 'one');
  expect(await createAccountByCli(place, 'Two', 'ONE')).toEqual(failure('That login ID is taken'));
  await createAccountByCli(place, 'Two', 'two');
  expect(await run('--decimal', 'comma')).toEqual(failure('--account'));
  expect((await run('--decimal', 'comma', '--account', 'Two')).stdout).toContain('1 created');
});

test('a sales import names the flag for its dates, and takes a mapping', async ({
  onTestFinished,
}) => {
  const { place, run } = await placeWith(
    'sales',
    'Date,Kood,Qty,Price\n03/04/2026,MUG,2,10\n05/04/2026,MUG,-1,10',
    { onTestFinished },
  );
  await createAccountByCli(place);
  expect(await run()).toEqual(failure('Use --map'));
  expect(await run('--map', 'Kood=sku')).toEqual(
    failure('Use --dates day-first or --dates month-first'),
  );

  const flags = ['--dates', 'day-first', '--json'];
  expect(JSON.parse((await run('--map', 'Kood=sku', '--save-mapping', ...flags)).stdout)).toEqual({
    layout: 'plain-sales',
    read: { items: 2, quantity: 1, value: '10.00' },
    ...{ created: 2, updated: 0, skipped: 0, problems: [], channel: 'Sales history' },
  });
  expect(JSON.parse((await run('--dry-run', ...flags)).stdout)).toMatchObject({
    created: 0,
    skipped: 2,
    rows: [
      { date: '2026-04-03', sku: 'MUG', quantity: 2, total: '20.00', currency: 'USD' },
      { total: '-10.00' },
    ],
  });
});

test('after a kill the same command goes on where it was, and adds no quantity twice', async ({
  onTestFinished,
}) => {
  const rows = Array.from({ length: 20_000 }, (_, index) => `P${index},Product,1`);
  const { place, file, run } = await placeWith('products', ['SKU,Title,Qty', ...rows].join('\n'), {
    onTestFinished,
  });
  await createAccountByCli(place);
  const services = await openServices({ ...place, logLevel: 'error' });
  onTestFinished(services.close);
  const task = () => services.database.db.selectFrom('tasks').selectAll().executeTakeFirst();

  const { child, closed } = launch(place, ['import', 'products', file, '--quantity', 'add']);
  await eventually(async () => (await task())?.done > 0);
  child.kill('SIGKILL');
  await closed;
  expect((await task()).status).toBe('running');

  expect((await run('--quantity', 'add')).stdout).toContain('20000 created, 0 updated, 0 skipped');
  const stock = await services.database.db
    .selectFrom('products')
    .select((eb) => eb.fn.sum('on_hand').as('units'))
    .execute();
  expect(stock).toEqual([{ units: 20_000 }]);
});
