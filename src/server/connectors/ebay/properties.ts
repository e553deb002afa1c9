import { z } from 'zod';
import { entriesIn, textOf } from '../../../domain/properties/values.ts';
import type { Attributes, Issue } from '../../../domain/wire/remote-properties.ts';
import { ChannelError } from '../channel-error.ts';
import { identifier, optional } from '../fields.ts';
import { withQuery } from '../http.ts';
import { issueOf, withoutBlanks, type PropertyChange, type PropertyClient } from '../properties.ts';
import type { EbayApi } from './api.ts';
import { ASPECT, schemaOf } from './aspects.ts';
import { itemIdOf } from './listings.ts';
import { SITES } from './sites.ts';
import { INVENTORY_MODEL, trading, tryTrading } from './trading.ts';

const INVENTORY = '/sell/inventory/v1';

const specifics = optional(
  z.object({
    NameValueList: z
      .array(z.object({ Name: z.string(), Value: z.array(z.string()).default([]) }))
      .default([]),
  }),
);

const item = z.object({
  Title: z.string(),
  PrimaryCategory: z.object({ CategoryID: identifier }),
  ItemSpecifics: specifics,
  Variations: optional(z.object({ VariationSpecificsSet: specifics })),
});

const described = z.looseObject({
  title: z.string().optional(),
  aspects: z.record(z.string(), z.array(z.string())).default({}),
});
type Described = z.output<typeof described>;

/** Loose, because all of it is sent back. */
const inventoryItem = z.looseObject({
  locale: z.string().optional(),
  groupIds: z.array(z.string()).optional(),
  inventoryItemGroupKeys: z.array(z.string()).optional(),
  product: described.prefault({}),
  availability: z
    .looseObject({ shipToLocationAvailability: z.looseObject({}) })
    .partial()
    .optional(),
});

/** Trading reads the listings of both models, and says when it may not revise one. */
export function ebayProperties(api: EbayApi): PropertyClient {
  return {
    async read(listing) {
      const { Item } = await trading(
        api,
        'GetItem',
        { ItemID: itemIdOf(listing), IncludeItemSpecifics: true, DetailLevel: 'ReturnAll' },
        z.object({ Item: z.tuple([item]) }),
      );
      const [{ Title, PrimaryCategory, ItemSpecifics, Variations }] = Item;
      const aspects = (ItemSpecifics?.NameValueList ?? []).map(
        ({ Name, Value }) => [ASPECT + Name, Value] as const,
      );
      const varying = Variations?.VariationSpecificsSet?.NameValueList ?? [];
      return {
        productType: `${await categoryTree(api)}/${PrimaryCategory.CategoryID}`,
        attributes: withoutBlanks({ title: Title, ...Object.fromEntries(aspects) }),
        varying: varying.map(({ Name }) => ASPECT + Name),
      };
    },
    schemaOf: (productType) => schemaOf(api, productType),
    send: async (change) => ({ issues: await revise(api, change) }),
  };
}

async function categoryTree(api: EbayApi): Promise<string> {
  const { marketplace } = SITES.find(({ value }) => value === api.settings.site) ?? SITES[0];
  const key = `category-tree/${marketplace}`;
  const known = await api.tools.memory.get(key);
  if (known !== undefined) return known;
  const { categoryTreeId } = await api.rest(
    withQuery('/commerce/taxonomy/v1/get_default_category_tree_id', {
      marketplace_id: marketplace,
    }),
    z.object({ categoryTreeId: identifier }),
  );
  await api.tools.memory.set(key, categoryTreeId);
  return categoryTreeId;
}

function aspectsIn(attributes: Attributes): [name: string, values: string[]][] {
  return Object.entries(attributes)
    .filter(([name]) => name.startsWith(ASPECT))
    .map(([name, values]) => [name.slice(ASPECT.length), entriesIn(values).map(textOf)]);
}

/** The item specifics are replaced as one, so those that were not edited go along, the seller's own too. */
async function revise(api: EbayApi, change: PropertyChange): Promise<Issue[]> {
  const { listing, live, edits } = change;
  const NameValueList = aspectsIn(withoutBlanks({ ...live.attributes, ...edits })).map(
    ([Name, Value]) => ({ Name, Value }),
  );
  const editsAspects = aspectsIn(edits).length > 0;
  const { error } = await tryTrading(
    api,
    listing.reference.format === 'auction' ? 'ReviseItem' : 'ReviseFixedPriceItem',
    {
      Item: {
        ItemID: itemIdOf(listing),
        Title: edits.title,
        ItemSpecifics: editsAspects && NameValueList.length > 0 ? { NameValueList } : undefined,
      },
      DeletedField: editsAspects && NameValueList.length === 0 ? 'Item.ItemSpecifics' : undefined,
    },
  );
  if (error?.ErrorCode !== INVENTORY_MODEL)
    return error ? [issueOf('error', error.LongMessage)] : [];
  await replaceInInventory(api, change);
  return [];
}

/** A PUT replaces the whole record. The variations of one listing have their title and aspects in their group. */
async function replaceInInventory(api: EbayApi, { listing, edits }: PropertyChange): Promise<void> {
  if (listing.sku === null)
    throw new ChannelError('refused', 'Another tool manages this listing, and it has no SKU.');
  const itemPath = `${INVENTORY}/inventory_item/${encodeURIComponent(listing.sku)}`;
  const { locale, groupIds, inventoryItemGroupKeys, availability, product, ...rest } =
    await api.rest(itemPath, inventoryItem);
  const replacing = { method: 'PUT', language: (locale ?? 'en_US').replace('_', '-') };

  const group = inventoryItemGroupKeys?.[0] ?? groupIds?.[0];
  if (group !== undefined) {
    const groupPath = `${INVENTORY}/inventory_item_group/${encodeURIComponent(group)}`;
    const record = edited(await api.rest(groupPath, described), edits);
    await api.rest(groupPath, z.unknown(), record, replacing);
    return;
  }
  // The SKU and the allocation are eBay's to set. The quantity goes back as it was read.
  const stock = availability?.shipToLocationAvailability;
  const record = {
    ...rest,
    sku: undefined,
    availability: availability && {
      ...availability,
      shipToLocationAvailability: stock && { ...stock, allocationByFormat: undefined },
    },
    product: edited(product, edits),
  };
  await api.rest(itemPath, z.unknown(), record, replacing);
}

function edited(record: Described, edits: Attributes): object {
  return {
    ...record,
    title: edits.title ?? record.title,
    aspects: withoutBlanks({ ...record.aspects, ...Object.fromEntries(aspectsIn(edits)) }),
  };
}
