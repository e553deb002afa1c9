import { z } from 'zod';
import { batchesOf } from '../../../domain/collections.ts';
import { storableText } from '../../../domain/text.ts';
import { isFault } from '../channel-error.ts';
import { withQuery } from '../http.ts';
import type { AmazonApi } from './api.ts';

const SKUS_PER_SEARCH = 20;
/** These break a list of SKUs in a query, however they are escaped. */
const UNLISTABLE = /[,;+=]/;

const relationship = z.object({
  type: z.string(),
  parentSkus: z.array(z.string()).default([]),
  childSkus: z.array(z.string()).default([]),
  variationTheme: z.object({ attributes: z.array(z.string()) }).optional(),
});
const item = z.object({
  sku: z.string(),
  attributes: z.record(z.string(), z.unknown()).default({}),
  relationships: z.array(z.object({ relationships: z.array(relationship) })).default([]),
});
type Item = z.output<typeof item>;

const attributeValues = z.array(z.object({ value: z.union([z.string(), z.number()]) }));

export interface Families {
  parents: Set<string>;
  children: Map<string, { parentSku: string; options: Record<string, string> }>;
}

/** Which of these SKUs are variations of which. The report of the listings does not say. */
export async function familiesOf(api: AmazonApi, skus: readonly string[]): Promise<Families> {
  const families: Families = { parents: new Set(), children: new Map() };
  for await (const { sku, attributes, relationships } of itemsOf(api, skus)) {
    const family = relationships
      .flatMap((ofMarketplace) => ofMarketplace.relationships)
      .find(({ type }) => type === 'VARIATION');
    const [parentSku] = family?.parentSkus ?? [];
    if (family && family.childSkus.length > 0) families.parents.add(sku);
    if (parentSku === undefined) continue;
    const options = optionsOf(family?.variationTheme?.attributes ?? [], attributes);
    families.children.set(sku, { parentSku: storableText(parentSku, 200), options });
  }
  return families;
}

async function* itemsOf(api: AmazonApi, skus: readonly string[]): AsyncGenerator<Item> {
  const path = `/listings/2021-08-01/items/${encodeURIComponent(api.settings.merchantId)}`;
  const query = { marketplaceIds: api.marketplace.id, includedData: 'attributes,relationships' };

  const listable = skus.filter((sku) => !UNLISTABLE.test(sku));
  for (const batch of batchesOf(listable, SKUS_PER_SEARCH)) {
    const search = { identifiers: batch.join(), identifiersType: 'SKU', pageSize: SKUS_PER_SEARCH };
    const request = { path: withQuery(path, { ...query, ...search }) };
    yield* (await api.call('searchListings', request, z.object({ items: z.array(item) }))).items;
  }
  for (const sku of skus.filter((each) => UNLISTABLE.test(each))) {
    const request = { path: withQuery(`${path}/${encodeURIComponent(sku)}`, query) };
    try {
      yield await api.call('getListing', request, item);
    } catch (error) {
      // It has been deleted since the report was made.
      if (!isFault(error, 'refused') || error.status !== 404) throw error;
    }
  }
}

/** `color` and `pattern_name` become Color and Pattern name. An attribute with several parts is left out. */
function optionsOf(names: string[], attributes: Item['attributes']): Record<string, string> {
  const options = names.flatMap((name) => {
    const value = attributeValues.safeParse(attributes[name]).data?.[0]?.value;
    const label = name.charAt(0).toUpperCase() + name.slice(1).replaceAll('_', ' ');
    return value === undefined ? [] : [[label, storableText(String(value), 200)] as const];
  });
  return Object.fromEntries(options);
}
