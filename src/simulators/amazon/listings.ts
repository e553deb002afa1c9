import { gzipSync } from 'node:zlib';
import { z } from 'zod';
import type { Shop, ShopListing } from '../shop.ts';
import { refusal } from '../simulator.ts';
import { AmazonAttributes } from './attributes.ts';
import { familyItem, parentSkuOf } from './families.ts';
import { PRODUCT_TYPE } from './product-type.ts';

export const MARKETPLACE_ID = 'ATVPDKIKX0DER';
const LISTED_AT = '2025-01-01T00:00:00Z';
const COLUMNS = [
  'item-name',
  'listing-id',
  'seller-sku',
  'price',
  'quantity',
  'product-id',
  'asin1',
  'fulfillment-channel',
  'status',
];

const offer = z.looseObject({
  audience: z.string().default('ALL'),
  our_price: z.tuple([z.object({ schedule: z.tuple([z.object({ value_with_tax: z.number() })]) })]),
});

/** Only whole attributes can be patched. */
const patch = z.discriminatedUnion('path', [
  z.object({
    op: z.literal('merge'),
    path: z.literal('/attributes/fulfillment_availability'),
    value: z.tuple([
      z.object({ fulfillment_channel_code: z.literal('DEFAULT'), quantity: z.int().min(0) }),
    ]),
  }),
  z.object({
    op: z.literal('replace'),
    path: z.literal('/attributes/purchasable_offer'),
    value: z.array(offer),
  }),
]);

/** The shop's listings as Amazon has them, each under its SKU. */
export class AmazonListings {
  /** Those that Amazon fulfils. Being sent a quantity takes one out of here, as it does on Amazon. */
  readonly fba = new Set<ShopListing>();
  readonly businessPrices = new Map<ShopListing, number>();
  readonly attributes = new AmazonAttributes(MARKETPLACE_ID);
  readonly #shop: Shop;

  constructor(shop: Shop) {
    this.#shop = shop;
  }

  find(sku: string): ShopListing | undefined {
    return [...this.#shop.listings.values()].find((listing) => listing.sku === sku);
  }

  /** Compressed, in Windows-1252, and with a row for each parent of variations. */
  report(): Buffer {
    const listings = [...this.#shop.listings.values()];
    const rows = listings.map((listing) => {
      const { title, serial, sku, price, quantity, barcode } = listing;
      const isFba = this.fba.has(listing);
      return [
        title,
        serial,
        sku,
        price,
        isFba ? '' : quantity,
        barcode,
        `B0${serial}`,
        isFba ? 'AMAZON_NA' : 'DEFAULT',
        'Active',
      ];
    });
    const parents = [...new Set(listings.flatMap(({ variation }) => variation?.of ?? []))];
    const parentRows = parents.map((title) => [
      title,
      0,
      parentSkuOf(title),
      '',
      '',
      '',
      'B00',
      'DEFAULT',
      'Incomplete',
    ]);
    return gzipSync(
      Buffer.from(
        [COLUMNS, ...parentRows, ...rows].map((cells) => `${cells.join('\t')}\r\n`).join(''),
        'latin1',
      ),
    );
  }

  /** The relationships of those of these SKUs that exist. */
  families(skus: readonly string[]): object[] {
    const listings = [...this.#shop.listings.values()];
    return skus.flatMap((sku) => familyItem(listings, MARKETPLACE_ID, sku) ?? []);
  }

  item(sku: string): object {
    const listing = this.find(sku);
    if (!listing) throw refusal(404, `SKU '${sku}' not found in marketplace ${MARKETPLACE_ID}`);
    const offerAt = (audience: string, value_with_tax: number | undefined): object[] =>
      value_with_tax === undefined
        ? []
        : [
            {
              marketplace_id: MARKETPLACE_ID,
              currency: 'USD',
              audience,
              our_price: [{ schedule: [{ value_with_tax }] }],
            },
          ];
    return {
      sku,
      summaries: [
        {
          marketplaceId: MARKETPLACE_ID,
          productType: PRODUCT_TYPE,
          status: ['BUYABLE'],
          createdDate: LISTED_AT,
          lastUpdatedDate: LISTED_AT,
        },
      ],
      issues: this.attributes.issuesOf(listing),
      attributes: {
        ...this.attributes.of(listing),
        purchasable_offer: [
          ...offerAt('B2B', this.businessPrices.get(listing)),
          ...offerAt('ALL', Number(listing.price)),
        ],
      },
      fulfillmentAvailability: [
        { fulfillmentChannelCode: this.fba.has(listing) ? 'AMAZON_NA' : 'DEFAULT' },
      ],
    };
  }

  /** A refusal comes inside a 200. */
  patch(sku: string, body: unknown, isPreview: boolean): object {
    const listing = this.find(sku);
    const issue = {
      code: '13013',
      message: 'The product is not in the catalog.',
      severity: 'ERROR',
      categories: [],
    };
    if (!listing) return { sku, submissionId: '1', status: 'INVALID', issues: [issue] };

    const { productType } = z.object({ productType: z.string() }).parse(body);
    if (productType !== 'PRODUCT') {
      const issues = this.attributes.submit(listing, body, isPreview);
      const success = isPreview ? 'VALID' : 'ACCEPTED';
      return { sku, submissionId: '1', status: issues.length > 0 ? 'INVALID' : success, issues };
    }
    const { patches } = z.object({ patches: z.array(patch) }).parse(body);
    for (const each of patches) {
      if (each.op === 'merge') {
        listing.quantity = each.value[0].quantity;
        this.fba.delete(listing);
        continue;
      }
      const priceFor = (wanted: string): number | undefined =>
        each.value.find(({ audience }) => audience === wanted)?.our_price[0].schedule[0]
          .value_with_tax;
      listing.price = priceFor('ALL')?.toFixed(2) ?? listing.price;
      if (priceFor('B2B') === undefined) this.businessPrices.delete(listing);
    }
    return { sku, submissionId: '1', status: 'ACCEPTED', issues: [] };
  }
}
