import type { FastifyInstance, FastifyRequest } from 'fastify';
import { z } from 'zod';
import { listingTitle, retitle, type Shop, type ShopListing } from '../shop.ts';
import { jsonOf, refusal } from '../simulator.ts';
import { tradingError, type EbayItems } from './items.ts';

const CATEGORY = '16034';
const INVENTORY = '/sell/inventory/v1';

function aspect(localizedAspectName: string, rules: object, ...values: string[]): object {
  const usual = {
    aspectDataType: 'STRING',
    aspectMode: 'FREE_TEXT',
    aspectRequired: false,
    aspectUsage: 'OPTIONAL',
    itemToAspectCardinality: 'SINGLE',
  };
  return {
    localizedAspectName,
    aspectConstraint: { ...usual, ...rules },
    aspectValues: values.map((localizedValue) => ({ localizedValue })),
  };
}

const RECOMMENDED = { aspectUsage: 'RECOMMENDED' };
const ASPECTS = [
  aspect('Brand', { ...RECOMMENDED, aspectRequired: true }, 'Unbranded'),
  aspect('Colour', RECOMMENDED, 'Beige', 'Black', 'Green'),
  aspect('Features', { ...RECOMMENDED, itemToAspectCardinality: 'MULTI' }, 'Insulated', 'Light'),
  aspect('Season', { aspectMode: 'SELECTION_ONLY' }, 'All Seasons', 'Summer', 'Winter'),
  aspect('No. of Pieces', { aspectDataType: 'NUMBER' }),
];

type Aspects = Record<string, string[]>;

const identified = z.object({ ItemID: z.string() });
const nameValues = z.array(z.strictObject({ Name: z.string(), Value: z.array(z.string()).min(1) }));
const revision = z.object({
  Item: z.tuple([
    z.strictObject({
      ItemID: z.string(),
      Title: z.string().max(80).optional(),
      ItemSpecifics: z.strictObject({ NameValueList: nameValues }).optional(),
    }),
  ]),
});
const content = z.object({
  title: z.string().max(80),
  aspects: z.record(z.string(), z.array(z.string()).min(1)).default({}),
});
const inventoryItem = z.strictObject({
  condition: z.string(),
  product: content.extend({ imageUrls: z.array(z.string()) }),
  availability: z
    .object({ shipToLocationAvailability: z.strictObject({ quantity: z.int() }) })
    .optional(),
});

function listOf(aspects: Aspects): object {
  return { NameValueList: Object.entries(aspects).map(([Name, Value]) => ({ Name, Value })) };
}

/** Each listing's title and item specifics, in both of eBay's models. Every write replaces all the specifics. */
export class EbaySpecifics {
  readonly #aspects = new Map<string, Aspects>();
  readonly #shop: Shop;
  readonly #items: EbayItems;

  constructor(shop: Shop, items: EbayItems) {
    this.#shop = shop;
    this.#items = items;
  }

  /** "Care" is the seller's own, and not the category's. */
  of(listing: ShopListing): Aspects {
    const id = this.#items.idOf(listing);
    const usual = { Brand: ['Fern & Ridge'], Features: ['Light'], Care: ['Wash by hand'] };
    const aspects = this.#aspects.get(id) ?? usual;
    this.#aspects.set(id, aspects);
    return aspects;
  }

  getItem(request: unknown): Record<string, unknown> {
    const { ItemID } = identified.parse(request);
    const [listing] = this.#variationsOf(ItemID);
    if (!listing) return { Errors: [tradingError('17', 'This item cannot be accessed.')] };
    const varying = Object.entries(listing.variation?.options ?? {}).map(
      ([name, value]): [string, string[]] => [name, [value]],
    );
    const Item = {
      ItemID,
      Title: listingTitle(listing),
      PrimaryCategory: { CategoryID: CATEGORY },
      ItemSpecifics: listOf(this.of(listing)),
      Variations: listing.variation && {
        VariationSpecificsSet: listOf(Object.fromEntries(varying)),
      },
    };
    return { Item };
  }

  revise(request: unknown, isForFixedPrice: boolean): { Errors: object[] } {
    const [{ ItemID, Title, ItemSpecifics }] = revision.parse(request).Item;
    const [listing] = this.#variationsOf(ItemID);
    const failure = (code: string, message: string): { Errors: object[] } => ({
      Errors: [tradingError(code, message)],
    });
    if (!listing) return failure('17', 'This item cannot be accessed.');
    if (this.#items.offers.has(listing))
      return failure('21919474', 'This operation is not allowed for inventory items.');
    if (isForFixedPrice && this.#items.auctions.has(listing))
      return failure('21916286', 'An auction cannot be revised with this call.');

    const aspects = ItemSpecifics
      ? Object.fromEntries(ItemSpecifics.NameValueList.map(({ Name, Value }) => [Name, Value]))
      : this.of(listing);
    const problem = this.#store(listing, Title, aspects);
    return problem === undefined ? { Errors: [] } : failure('21919303', problem);
  }

  addRoutes(http: FastifyInstance): void {
    http.get('/commerce/taxonomy/v1/get_default_category_tree_id', () => ({ categoryTreeId: '0' }));
    http.get('/commerce/taxonomy/v1/category_tree/0/get_item_aspects_for_category', ({ query }) => {
      z.object({ category_id: z.literal(CATEGORY) }).parse(query);
      return { aspects: ASPECTS };
    });

    http.get(`${INVENTORY}/inventory_item/:key`, (request) => {
      const listing = this.#offerIn(request, ({ sku }) => sku);
      const { sku, title, quantity, variation } = listing;
      const product = { title, imageUrls: ['https://images.example/1.jpg'] };
      return {
        sku,
        locale: 'en_US',
        condition: 'NEW',
        groupIds: variation && [this.#items.idOf(listing)],
        product: { ...product, aspects: variation ? {} : this.of(listing) },
        availability: {
          shipToLocationAvailability: { quantity, allocationByFormat: { fixedPrice: quantity } },
        },
      };
    });
    http.put(`${INVENTORY}/inventory_item/:key`, (request, reply) => {
      const listing = this.#offerIn(request, ({ sku }) => sku);
      const { product, availability } = inventoryItem.parse(jsonOf(request));
      this.#replace(request, listing, product);
      this.#items.set(listing, availability?.shipToLocationAvailability.quantity ?? 0);
      return reply.status(204).send();
    });

    const groupOf = (listing: ShopListing): string => this.#items.idOf(listing);
    http.get(`${INVENTORY}/inventory_item_group/:key`, (request) => {
      const listing = this.#offerIn(request, groupOf);
      return {
        title: listingTitle(listing),
        aspects: this.of(listing),
        variantSKUs: this.#variationsOf(groupOf(listing)).map(({ sku }) => sku),
      };
    });
    http.put(`${INVENTORY}/inventory_item_group/:key`, (request, reply) => {
      const listing = this.#offerIn(request, groupOf);
      const group = content.extend({ variantSKUs: z.array(z.string()) }).parse(jsonOf(request));
      this.#replace(request, listing, group);
      for (const { id, sku } of this.#variationsOf(groupOf(listing)))
        if (!group.variantSKUs.includes(sku ?? '')) this.#shop.listings.delete(id);
      return reply.status(204).send();
    });
  }

  #variationsOf(itemId: string): ShopListing[] {
    return [...this.#shop.listings.values()].filter((each) => this.#items.idOf(each) === itemId);
  }

  #offerIn({ params }: FastifyRequest, keyOf: (listing: ShopListing) => unknown): ShopListing {
    const { key } = z.object({ key: z.string() }).parse(params);
    const listing = [...this.#items.offers].find((each) => keyOf(each) === key);
    if (!listing) throw refusal(404, 'We did not find the entity that you are requesting.');
    return listing;
  }

  #replace(
    { headers }: FastifyRequest,
    listing: ShopListing,
    given: z.output<typeof content>,
  ): void {
    const problem =
      headers['content-language'] === 'en-US'
        ? this.#store(listing, given.title, given.aspects)
        : 'Invalid value for header Content-Language.';
    if (problem !== undefined) throw refusal(400, problem);
  }

  /** Gives the reason if it is refused. */
  #store(listing: ShopListing, title: string | undefined, aspects: Aspects): string | undefined {
    if (!aspects.Brand) return 'The item specific Brand is missing.';
    if (Object.keys(listing.variation?.options ?? {}).some((name) => name in aspects))
      return 'Variation specifics and item specifics must differ.';
    if (/\bwww\./i.test(title ?? '')) return 'A title may not hold a web address.';
    const id = this.#items.idOf(listing);
    this.#aspects.set(id, aspects);
    if (title !== undefined) retitle(this.#variationsOf(id), title);
    return undefined;
  }
}
