import fc from 'fast-check';

/** A junk test's seed and count. JUNK_SEED gives another seed, and JUNK_TIMES multiplies the count. */
export function junkRuns(usualCount) {
  const { JUNK_SEED = 1, JUNK_TIMES = 1 } = process.env;
  return { seed: Number(JUNK_SEED), numRuns: Math.ceil(usualCount * Number(JUNK_TIMES)) };
}

export const JUNK_NUMBERS = [
  ...[0, -1, 0.5, 1.005, 1e-7, 5e-324, 999_999, 1e9, -1e9],
  ...[2 ** 31, 2 ** 32 + 1, 2 ** 53 - 1, 1 - 2 ** 53, 2 ** 63, 1e21, 1.7e308],
];

export const JUNK_DATES = [
  ...['2026-02-30', '2026-13-01', '0000-01-01', '1000-01-01', '2999-12-31', '9999-12-31'].flatMap(
    (day) => [day, `${day}T00:00:00Z`, `${day}T23:59:59.999999-23:59`],
  ),
  '2026-01-01T24:00:60Z',
  '+275760-09-13T00:00:00.000Z',
];

/** No part of these can be taken for an IP address. */
export const JUNK_WORDS = [
  ...['', ' ', '\0', 'a\0b', '\ud800', 'a\udc00', '😀', 'İß\u202e', 'a\r\nb: c', '\ufeff'],
  ...['__proto__', 'constructor', 'toString', 'null', 'NaN', 'Infinity'],
  ...['%', '_!\\', "'", '"', '$&$1', '?*', '(', '{x}', '<b>', '=A1', ',', '|', 'a/b'],
  ...[100, 200, 500, 2000, 70_000].map((length) => 'x'.repeat(length)),
  '語'.repeat(200),
];

export const junkText = fc.oneof(
  { weight: 6, arbitrary: fc.constantFrom(...JUNK_WORDS) },
  { weight: 2, arbitrary: fc.constantFrom(...JUNK_NUMBERS.map(String)) },
  { weight: 1, arbitrary: fc.constantFrom(...JUNK_DATES) },
);

/** These bytes with a few of them changed, and perhaps cut short. */
export function damaged(bytes) {
  const place = fc.nat(bytes.length - 1);
  const changes = fc.array(fc.tuple(place, fc.nat(255)), { minLength: 1, maxLength: 4 });
  return fc.tuple(changes, fc.option(place, { freq: 2, nil: undefined })).map(([list, end]) => {
    const copy = Buffer.from(bytes);
    for (const [at, byte] of list) copy[at] = byte;
    return copy.subarray(0, end);
  });
}

/** A table in which a few cells are junk. */
export function spoiledRows(rows) {
  const cell = fc.tuple(fc.nat(rows.length - 1), fc.nat(rows[0].length - 1), junkText);
  return fc.array(cell, { maxLength: 3 }).map((cells) => {
    const copy = structuredClone(rows);
    for (const [row, column, text] of cells) copy[row][column] = text;
    return copy;
  });
}

export const csvOf = (rows) =>
  rows.map((cells) => cells.map((cell) => `"${cell.replaceAll('"', '""')}"`).join()).join('\n');

export const PRODUCT_ROWS = [
  ['SKU', 'Title', 'Price', 'Cost', 'Quantity', 'Weight', 'Tags', 'Barcode', 'Location', 'Vendor'],
  ['JUNK-A', 'Anvil', '12.50', '4', '3', '2', 'Iron, Heavy', '036000291452', 'A1', 'Forge'],
  ['JUNK-B', 'Bolt', '0.40', '0.1', '90', '0.1', 'Iron', '', 'A2', 'Forge'],
];

export const SALES_ROWS = [
  ['Date', 'Order', 'SKU', 'Title', 'Quantity', 'Price', 'Total', 'Currency'],
  ['2026-03-01', '1001', 'JUNK-A', 'Anvil', '2', '12.50', '25.00', 'USD'],
  ['2026-03-02 14:30', '1002', 'JUNK-B', 'Bolt', '10', '0.40', '4.00', 'USD'],
];
