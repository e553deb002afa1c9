import { expect, test } from 'vitest';
import { DEFAULT_CONFIG } from '../../domain/accounts/config.ts';
import { CatalogueIndex } from './catalogue-index.ts';
import { catalogueQueries } from './queries.ts';

const products = Array.from({ length: 1200 }, (_, id) => ({
  id,
  sku: `P${id}`,
  title: '',
  status: 1,
  price: '10.00',
  cost: '4.00',
  detail: {},
  listings: [],
  base_calc_id: 1,
}));

test('stopping one price preview leaves another to finish', async () => {
  const queries = catalogueQueries(async () => new CatalogueIndex(products));
  const doubled = { id: 1, name: 'Double', formula: '{cost} * 2', type: 1, channels: [] };
  const proposal = { rules: { ...DEFAULT_CONFIG, calculations: [doubled] } };

  const stopped = queries.previewPrices('first', proposal);
  const kept = queries.previewPrices('second', proposal);
  queries.stopPreview('first');

  await expect(stopped).rejects.toThrow('aborted');
  expect((await kept).changed.basePrices).toBe(1200);
});
