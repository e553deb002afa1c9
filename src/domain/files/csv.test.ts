import fc from 'fast-check';
import Papa from 'papaparse';
import { expect, test } from 'vitest';
import { toCsv, unguard } from './csv.ts';

const cellsOf = (csv) => Papa.parse(csv, { delimiter: ',', newline: '\r\n' }).data[0];

test('text that a spreadsheet would run stays text, and negative amounts stay numbers', () => {
  const row = ['=1+1', '+44 20 7946', '-2+3', '@SUM(A1)', '=A1\nB', '-12.50', -3, null];
  expect(cellsOf(toCsv([row]))).toEqual([
    "'=1+1",
    "'+44 20 7946",
    "'-2+3",
    "'@SUM(A1)",
    "'=A1\nB",
    '-12.50',
    '-3',
    '',
  ]);
});

test('any text comes back as it was written', () => {
  const text = fc.string({ unit: fc.constantFrom(...`'=+-@", 1.a\n`) });
  fc.assert(
    fc.property(fc.array(text, { minLength: 2 }), (row) => {
      expect(cellsOf(toCsv([row])).map(unguard)).toEqual(row);
    }),
    { seed: 1, numRuns: 1000 },
  );
});
