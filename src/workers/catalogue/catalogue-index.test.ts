import fc from 'fast-check';
import { expect, test } from 'vitest';
import { CatalogueIndex } from './catalogue-index.ts';
import { DEFAULT_VIEW } from './view.ts';

const product = (id, fields) => ({
  id,
  sku: `P${id}`,
  title: '',
  status: 1,
  quantity: 0,
  detail: {},
  listings: [],
  ...fields,
});
const skusIn = (index, view) =>
  index.query({ ...DEFAULT_VIEW, ...view }, 0, 1000).rows.map(({ sku }) => sku);

test('every word must match, in any field, case or accent', () => {
  const index = new CatalogueIndex([
    product(1, { title: 'Café Mug', detail: { location: 'B7' } }),
    product(2, { title: 'Travel mug', status: 3, detail: { barcodes: ['0412345'] } }),
  ]);
  expect(['MUG cafe', 'b7', '0412', 'mug tea'].map((search) => skusIn(index, { search }))).toEqual([
    ['P1'],
    ['P1'],
    ['P2'],
    [],
  ]);
  expect(index.query({ ...DEFAULT_VIEW, search: 'mug', status: 3 }, 0, 9)).toMatchObject({
    total: 1,
    counts: { 1: 1, 2: 0, 3: 1 },
  });
});

test('numbers inside text sort by value', () => {
  const index = new CatalogueIndex(
    ['A10', 'a2', 'B1', 'A02-1'].map((sku, id) => product(id, { sku })),
  );
  expect(skusIn(index, {})).toEqual(['a2', 'A02-1', 'A10', 'B1']);
});

test('an order kept up through any changes is the order of a fresh sort', () => {
  const changes = fc.array(fc.record({ id: fc.nat(15), quantity: fc.option(fc.nat(5)) }), {
    maxLength: 60,
  });
  const view = { ...DEFAULT_VIEW, sort: 'quantity' };

  const property = fc.property(changes, (steps) => {
    const index = new CatalogueIndex([]);
    const current = new Map();
    for (const { id, quantity } of steps) {
      if (quantity === null) current.delete(id);
      else current.set(id, product(id, { quantity }));
      index.update([id], current);
      const { rows } = index.query(view, 0, 1000);
      expect(rows.map((row) => row.quantity)).toEqual(
        [...current.values()].map((row) => row.quantity).sort(),
      );
      expect(new Set(rows)).toEqual(new Set(current.values()));
    }
  });
  fc.assert(property, { seed: 1 });
});

test('any stretch of a list can be read, in either direction', () => {
  const titles = ['mug', 'cap', 'mug', 'mug', 'cap', 'mug'];
  const index = new CatalogueIndex(titles.map((title, id) => product(id, { title })));
  const stretch = (descending) =>
    index.query({ ...DEFAULT_VIEW, search: 'mug', descending }, 1, 3).rows.map(({ sku }) => sku);
  expect([stretch(false), stretch(true)]).toEqual([
    ['P2', 'P3'],
    ['P3', 'P2'],
  ]);
});

test('a steady list keeps its rows in place while they change', () => {
  const index = new CatalogueIndex([1, 2].map((id) => product(id, { quantity: id })));
  const view = { sort: 'quantity', steady: 'held' };
  skusIn(index, view);
  index.update([1], new Map([[1, product(1, { quantity: 9 })]]));
  expect(skusIn(index, view)).toEqual(['P1', 'P2']);
  expect(skusIn(index, { sort: 'quantity' })).toEqual(['P2', 'P1']);
});
