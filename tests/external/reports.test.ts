import { readFileSync } from 'node:fs';
import Papa from 'papaparse';
import { expect } from 'vitest';
import { test } from '../support/api-test.ts';
import { uploadTo } from '../support/files.ts';
import { referenceFile } from './reference.ts';

const DAYS = ['2010-12-01', '2010-12-02', '2010-12-03'];
const RANGE = `start=${DAYS[0]}&end=${DAYS[2]}`;

test("three days of a gift shop's sales give their true totals in the chart, and their velocity", async ({
  seller,
}) => {
  const sold = new Map();
  for (const day of DAYS) {
    const text = readFileSync(referenceFile(`files/sales/online-retail-${day}.csv`), 'utf8');
    const { task } = (
      await seller.post((await uploadTo(seller, '/api/metrics-imports', text)).path, {})
    ).import;
    await seller.finished(task);
    for (const row of Papa.parse(text, { header: true, skipEmptyLines: true }).data) {
      const sku = row.StockCode.toUpperCase();
      sold.set(sku, (sold.get(sku) ?? 0) + Number(row.Quantity));
    }
  }
  await seller.importFile(
    ['SKU,Title', ...[...sold.keys()].map((sku) => `${sku},Gift`)].join('\n'),
  );

  const { data } = await seller.get(`/api/charts/order-count-value?${RANGE}`);
  expect(data.map(({ value }) => value)).toEqual(['58635.56', '46207.28', '45620.46']);

  const { products } = await seller.get(`/api/reports/velocity?${RANGE}`);
  expect(new Map(products.map(({ sku, per_day }) => [sku, per_day.toFixed(3)]))).toEqual(
    new Map([...sold].map(([sku, units]) => [sku, (Math.max(0, units) / 3).toFixed(3)])),
  );
});
