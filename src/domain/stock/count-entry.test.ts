import { expect, test } from 'vitest';
import { countIn, possibleScans } from './count-entry.ts';

const KNOWN = ['12', '017', '1042', '0412345', 'MUG', '3M-TAPE'];
const scanIn = (text) => possibleScans(text).find(({ code }) => KNOWN.includes(code));

test.each([
  ['1042', { code: '1042' }],
  ['017', { code: '017' }],
  ['3M-TAPE', { code: '3M-TAPE' }],
  ['15MUG', { count: 15, code: 'MUG' }],
  ['150412345', { count: 15, code: '0412345' }],
  ['23M-TAPE', { count: 2, code: '3M-TAPE' }],
])('%s holds a scan', (text, scan) => {
  expect(scanIn(text)).toEqual(scan);
});

test.each(['12', '512', '1012', '5017', '120000'])('%s is a figure', (text) => {
  expect(scanIn(text)).toBeUndefined();
  expect(countIn(text)).toBe(Number(text));
});

test.each(['', '-3', '1.5', '1,000', '0499999'])('"%s" is neither', (text) => {
  expect([scanIn(text), countIn(text)]).toEqual([undefined, undefined]);
});
