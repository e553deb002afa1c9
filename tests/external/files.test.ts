import { readdirSync, readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { readTable } from '../../src/domain/files/table.ts';
import { createAccountByCli, packhouse } from '../support/cli.ts';
import { emptyPlace } from '../support/place.ts';
import { referenceFile } from './reference.ts';

test.for([
  ['shopify-2017-apparel.csv', 96, 458, '41253.00'],
  ['shopify-demo-apparel.csv', 22, 22, '1295.00'],
  ['shopify-demo-jewelery.csv', 23, 20, '854.76'],
  ['shopify-new-headers.csv', 16, 513, '10254.87'],
])(
  '%s imports from the command line, and again without creating any',
  async ([name, items, quantity, value], { onTestFinished }) => {
    const place = await emptyPlace();
    onTestFinished(place.remove);
    await createAccountByCli(place);
    const run = async () =>
      JSON.parse(
        (
          await packhouse(place, [
            'import',
            'products',
            referenceFile(`files/products/${name}`),
            '--json',
          ])
        ).stdout,
      );
    const report = {
      layout: 'shopify-products',
      read: { items, quantity, value },
      updated: 0,
      problems: [],
    };

    expect(await run()).toEqual({ ...report, created: items, skipped: 0 });
    expect(await run()).toEqual({ ...report, created: 0, skipped: items });
  },
);

const spectrum = referenceFile('files/csv-spectrum');

test.for(readdirSync(spectrum).filter((name) => name.endsWith('.csv')))(
  'csv-spectrum: %s',
  (name) => {
    const expected = JSON.parse(
      readFileSync(`${spectrum}/${name.replace('.csv', '.json')}`, 'utf8'),
    );
    const { header, rows } = readTable(
      readFileSync(`${spectrum}/${name}`),
      (cells) => cells.filter((cell) => cell in expected[0]).length,
    );

    // Our reader trims cells and writes every line end as LF.
    const normalised = expected.map((record) =>
      header.map((column) => record[column].replaceAll('\r\n', '\n').trim()),
    );
    expect(rows.map(({ cells }) => cells)).toEqual(normalised);
  },
);
