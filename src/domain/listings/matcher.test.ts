import { expect, test } from 'vitest';
import { shortLocator } from './locator.ts';
import { clearMatch, Matcher } from './matcher.ts';

const PRODUCTS = [
  { sku: 'MUG-01', title: 'Café mug, red', barcodes: ['012345678905'] },
  { sku: 'MUG-02', title: 'Café mug, blue', barcodes: [] },
  { sku: '17', title: 'Brass lamp', barcodes: [] },
  { sku: '茶-1', title: '緑茶', barcodes: [] },
];

function matchesOf(listing, products = PRODUCTS) {
  const matcher = new Matcher();
  products.forEach((product, index) => matcher.add(index, product));
  return matcher
    .matches({ sku: null, title: 'Thing', barcodes: [], ...listing })
    .map(({ product_id, type, score }) => `${products[product_id].sku} ${type} ${score}`);
}

test.each([
  ['the same SKU', { sku: ' mug-01' }, ['MUG-01 sku 100']],
  ['a SKU with other signs', { sku: 'mug_01' }, ['MUG-01 sku 85']],
  ['a SKU with an ending', { sku: 'MUG-02-FBA' }, ['MUG-02 sku 60']],
  ['a SKU with a beginning', { sku: 'AMZ.MUG-02' }, ['MUG-02 sku 60']],
  ['a SKU with zeros in front, which is another SKU', { sku: '0017' }, []],
  ['a UPC written as an EAN', { barcodes: ['0012345678905'] }, ['MUG-01 barcode 95']],
  ['a barcode in place of the SKU', { sku: '012345678905' }, ['MUG-01 barcode 95']],
  ['the same words', { title: 'RED CAFE MUG' }, ['MUG-01 title 80', 'MUG-02 title 53']],
  ['a padded title', { title: 'New brass lamp, boxed' }, ['17 title 53']],
  ['another script', { title: '緑茶' }, ['茶-1 title 80']],
  ['one word of many', { title: 'Lamp oil for hurricane lanterns' }, []],
  ['no words at all', { sku: '--', title: '★' }, []],
  [
    'a SKU and a title together',
    { sku: 'mug02', title: 'Café mug (blue)' },
    ['MUG-02 sku 97', 'MUG-01 title 53'],
  ],
])('%s', (_name, listing, expected) => {
  expect(matchesOf(listing)).toEqual(expected);
});

test('a barcode that many products share is no evidence', () => {
  const barcodes = ['0000000000000'];
  const products = Array.from({ length: 30 }, (_, at) => ({ sku: `P${at}`, title: 'x', barcodes }));
  expect(matchesOf({ barcodes }, products)).toEqual([]);
});

test('a short title is found among many that contain it', () => {
  const titles = [...Array.from({ length: 200 }, (_, at) => `Mug number ${at}`), 'Mug'];
  const products = titles.map((title, at) => ({ sku: `P${at}`, title, barcodes: [] }));
  expect(matchesOf({ title: 'mug' }, products)[0]).toBe('P200 title 80');
});

test('a match is clear only if it scores enough and has no equal', () => {
  const scored = (...scores) => scores.map((score) => ({ score }));
  expect(
    [scored(95, 90), scored(95, 95), scored(89), []].map((each) => clearMatch(each, 90)),
  ).toEqual([{ score: 95 }, undefined, undefined, undefined]);
});

test('20,000 listings find theirs among 100,000 products, with under 1 in 200 pairs compared', () => {
  // The hard case: no code helps, no word is rare, and each listing has a word that misleads.
  const titleOf = (at) =>
    `range${at % 50} kind${Math.floor(at / 50) % 40} colour${Math.floor(at / 2000) % 10} size${Math.floor(at / 20_000)}`;
  const matcher = new Matcher();
  for (let at = 0; at < 100_000; at++) {
    const title = at % 997 === 0 ? `Gift ${titleOf(at)}` : titleOf(at);
    matcher.add(at, { sku: `P${at}`, title, barcodes: [] });
  }

  const wanted = Array.from({ length: 20_000 }, (_, at) => (at * 7919) % 100_000);
  const missed = wanted.filter((id) => {
    const [best] = matcher.matches({ sku: null, title: `${titleOf(id)} gift`, barcodes: [] });
    return best?.product_id !== id;
  });
  expect(missed).toEqual([]);
  expect(matcher.comparisons).toBeLessThan((20_000 * 100_000) / 200);
});

test('only a long locator is shortened', () => {
  expect(
    ['110552193847|MUG-RED', '1428871203/513:90210441,514:90210977'].map(shortLocator),
  ).toEqual(['110552193847|MUG-RED', '1428871203…514:90210977']);
});
