import { readdirSync, readFileSync } from 'node:fs';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { readTable } from '../../src/domain/files/table.ts';
import { createAccountByCli, packhouse } from '../support/cli.ts';
import { emptyPlace } from '../support/place.ts';
import { readSalesFile } from '../support/read-file.ts';
import { referenceFile } from './reference.ts';

const SOURCES = readFileSync(referenceFile('files/SOURCES.md'), 'utf8');
const filesIn = (folder) => readdirSync(referenceFile(`files/${folder}`));

/** A file's row in the tables of true totals, by column, with 0 for "none". */
function truthOf(name) {
  const lines = SOURCES.split('\n').map((line) => line.split('|').map((cell) => cell.trim()));
  const at = lines.findIndex((cells) => cells[1] === name);
  const header = lines.slice(0, at).findLast((cells) => cells[1] === 'File');
  return Object.fromEntries(
    header.map((column, index) => [column, lines[at][index].replace(/^none$/, '0')]),
  );
}

let place;
beforeAll(async () => {
  place = await emptyPlace();
  await createAccountByCli(place);
});
afterAll(() => place.remove());

async function run(kind, name, ...flags) {
  const { stdout, stderr } = await packhouse(place, [
    'import',
    kind,
    referenceFile(`files/${kind}/${name}`),
    '--json',
    ...flags,
  ]);
  expect(stderr).toBe('');
  return JSON.parse(stdout);
}

test.for(filesIn('products'))('%s gives its true totals', async (name) => {
  const truth = truthOf(name);
  const { layout, read, problems, rows } = await run('products', name, '--dry-run');

  expect(layout.split('-')[0]).toBe(name.split(/[-.]/)[0]);
  expect(read).toEqual({
    items: Number(truth.Sellable),
    quantity: Number(truth.Quantity),
    value: Number(truth['Stock value']).toFixed(2),
  });
  expect(rows.reduce((cents, { price }) => cents + Math.round(price * 100), 0)).toBe(
    Math.round(truth['Sum of prices'] * 100),
  );
  expect(new Set(rows.map(({ sku }) => sku)).size).toBe(
    Number(truth['Distinct SKUs']) + Number(truth['No SKU']),
  );
  expect(problems.map(({ message }) => message)).toEqual(
    Array(Number(truth['Duplicate SKUs'])).fill(expect.stringContaining('is already on row')),
  );
});

/** The true totals leave out Amazon's Refund row of one unit for 16.00. Here a return is a negative line. */
const RETURNS = { 'amazon-transactions-synthetic.csv': { lines: 1, quantity: -1, value: -16 } };
const SALES = filesIn('sales').filter((name) => name.endsWith('.csv'));

test.for(SALES)('%s gives its true totals', async (name) => {
  const truth = truthOf(name);
  const { lines = 0, quantity = 0, value = 0 } = RETURNS[name] ?? {};
  const { read, problems, rows } = await run('sales', name, '--dry-run');

  expect(read).toEqual({
    items: Number(truth.Lines) + lines,
    quantity: Number(truth.Quantity) + quantity,
    value: (Number(truth.Value) + value).toFixed(2),
  });
  expect(problems).toEqual([]);
  expect(new Set(rows.flatMap(({ order }) => order ?? [])).size).toBe(Number(truth.Orders));
  expect(rows.filter(({ sku }) => sku === null)).toHaveLength(Number(truth['No SKU']));
  const days = rows.map(({ date }) => date ?? '0').sort();
  expect([...new Set([days[0], days.at(-1)])].join(' to ')).toBe(truth.Dates);
});

test('the one file among the sales that holds none is refused', async () => {
  const others = filesIn('sales').filter((name) => !SALES.includes(name));
  expect(others).toEqual(['shipping-methods.txt']);
  const { status, stderr } = await packhouse(place, [
    'import',
    'sales',
    referenceFile(`files/sales/${others[0]}`),
    '--dry-run',
  ]);
  expect([status, stderr]).toEqual([1, expect.stringContaining('Cannot import')]);
});

test.for([
  ['products', 'shopify-2017-apparel.csv', 96],
  ['products', 'square-library-retail.csv', 252],
  ['products', 'bigcommerce-modern.csv', 68],
  ['sales', 'online-retail-2010-12-01.csv', 3108],
])('%s: %s imports, and a second time adds nothing', async ([kind, name, created]) => {
  expect(await run(kind, name)).toMatchObject({ created, updated: 0 });
  expect(await run(kind, name)).toMatchObject({ created: 0, updated: 0 });
});

test('each described order export is recognised by its whole header', async () => {
  const headers = [
    ...readFileSync(referenceFile('files/FORMATS.md'), 'utf8').matchAll(/^```\n(.*)\n```/gm),
  ];
  const files = await Promise.all(headers.map(([, header]) => readSalesFile(header)));
  expect(files.map(({ layout }) => layout)).toEqual([
    'amazon-transactions',
    'amazon-orders',
    'ebay-orders',
    'etsy-order-items',
    'shopify-orders',
    'square-item-sales',
  ]);
  for (const { sheet } of files)
    expect([...sheet.columns.keys()]).toEqual(
      expect.arrayContaining(['date', 'order', 'sku', 'title', 'quantity']),
    );
});

test.for(filesIn('csv-spectrum').filter((name) => name.endsWith('.csv')))(
  'csv-spectrum: %s',
  async (name) => {
    const file = referenceFile(`files/csv-spectrum/${name}`);
    const { header, rows } = await readTable(readFileSync(file), () => 0);
    const records = rows.map(({ cells }) =>
      Object.fromEntries(header.map((column, at) => [column, cells[at] ?? ''])),
    );
    expect(records).toEqual(JSON.parse(readFileSync(file.replace(/csv$/, 'json'), 'utf8')));
  },
);
