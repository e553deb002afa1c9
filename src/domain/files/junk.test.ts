import fc from 'fast-check';
import { strFromU8, unzipSync } from 'fflate';
import { describe, expect, test } from 'vitest';
import { workbook } from '../../../tests/support/files.ts';
import {
  csvOf,
  damaged,
  junkRuns,
  junkText,
  PRODUCT_ROWS,
  SALES_ROWS,
  spoiledRows,
} from '../../../tests/support/junk.ts';
import { readProductFile, readSalesFile } from '../../../tests/support/read-file.ts';
import { Refusal } from '../refusal.ts';

const SHEET = 'xl/worksheets/sheet0.xml';
const PIECES = 'SKU|Title|Price|Qty|Handle|__proto__|"|,|;|\t|\n|\r|1,234|(|-|€|\'|=|9e99| ';

/** A workbook that unpacks, with junk in place of one attribute or value in its sheet. */
function spoiledWorkbook(rows) {
  const parts = strFromU8(unzipSync(workbook({ Sheet: rows }))[SHEET]).split(
    /(?<=["t]>?)(\w+)(?=["<])/,
  );
  return fc
    .tuple(fc.nat((parts.length - 3) / 2), junkText)
    .map(([index, text]) =>
      workbook({ Sheet: rows }, { [SHEET]: parts.with(2 * index + 1, text).join('') }),
    );
}

function leavesOf(value) {
  return typeof value === 'object' && value
    ? Object.entries(value).flat().flatMap(leavesOf)
    : [value];
}

/** PostgreSQL holds no NUL, JSON no NaN, and neither half a character. */
function isStorable(leaf) {
  if (typeof leaf === 'number') return Math.abs(leaf) <= Number.MAX_SAFE_INTEGER;
  return typeof leaf !== 'string' || (leaf.isWellFormed() && !leaf.includes('\0'));
}

describe.for([
  ['products', readProductFile, PRODUCT_ROWS],
  ['sales', readSalesFile, SALES_ROWS],
])('junk for the reader of %s is refused, or read as what can be stored', ([, read, rows]) => {
  const pieces = fc.string({ unit: fc.constantFrom(...PIECES.split('|')), size: 'medium' });

  test('the files that are spoiled here can be read', async () => {
    for (const file of [csvOf(rows), workbook({ Sheet: rows })])
      expect((await read(file)).items).toHaveLength(2);
  });

  test.for([
    ['any bytes', fc.uint8Array({ size: 'medium' })],
    ['anything below a header', pieces.map((text) => `${rows[0].join()}\n${text}`)],
    ['junk in cells', spoiledRows(rows).map(csvOf)],
    ['damaged UTF-16', damaged(Buffer.from(`\ufeff${csvOf(rows)}`, 'utf16le'))],
    ['a damaged workbook', damaged(workbook({ Sheet: rows }))],
    ["junk in a workbook's cells", spoiledRows(rows).map((Sheet) => workbook({ Sheet }))],
    ["junk in a workbook's markup", spoiledWorkbook(rows)],
  ])('%s', async ([, files]) => {
    const property = fc.asyncProperty(files, async (file) => {
      const outcome = await read(file).catch((error) => error);
      if (outcome instanceof Error) expect(outcome).toBeInstanceOf(Refusal);
      else expect(leavesOf(outcome.entries).filter((leaf) => !isStorable(leaf))).toEqual([]);
    });
    await fc.assert(property, junkRuns(100));
  });
});
