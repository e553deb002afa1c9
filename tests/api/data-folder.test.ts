import { readdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { createAccountByCli, packhouse } from '../support/cli.ts';
import { emptyPlace } from '../support/place.ts';

let shop, elsewhere, sheet, backup;
beforeAll(async () => {
  [shop, elsewhere] = [await emptyPlace(), await emptyPlace()];
  [sheet, backup] = [join(shop.dataDir, 'sheet.csv'), join(shop.dataDir, 'copy.sqlite')];
  writeFileSync(sheet, 'Date,SKU,Title,Qty\n2026-03-01,MUG,Mug,2');
  await createAccountByCli(shop);
  await packhouse(shop, ['backup', backup]);
});
afterAll(() => Promise.all([shop.remove(), elsewhere.remove()]));

const mistyped = (place) => ({ ...place, dataDir: join(elsewhere.dataDir, 'dtaa') });

test.for([
  'import products SHEET',
  'import sales SHEET',
  'import sales SHEET --dry-run --account Robin',
  'verify',
  'verify BACKUP',
  'backup BACKUP --force',
  'user reset-password --username robin',
])('"%s" refuses a mistyped data folder, and creates nothing', async (command) => {
  const args = command.split(' ').map((word) => ({ SHEET: sheet, BACKUP: backup })[word] ?? word);
  const { status, stderr } = await packhouse(mistyped(shop), args);
  expect([status, stderr]).toEqual([1, expect.stringMatching(/There is no .*dtaa\. Check --data/)]);
  expect(readdirSync(elsewhere.dataDir)).toEqual([]);
});

test('a dry run needs no shop, says that there is none, and creates nothing', async () => {
  const args = ['import', 'sales', sheet, '--dry-run', '--json'];
  expect(JSON.parse((await packhouse(mistyped(elsewhere), args)).stdout)).toMatchObject({
    created: 1,
    warnings: expect.arrayContaining([expect.stringContaining('There is no Packhouse database')]),
  });
  expect(readdirSync(elsewhere.dataDir)).toEqual([]);
});
