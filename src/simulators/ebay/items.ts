import { z } from 'zod';
import { groupBy } from '../../domain/collections.ts';
import { ListingIds } from '../listing-ids.ts';
import { listingTitle, type Shop, type ShopListing } from '../shop.ts';

const FIRST_ITEM_ID = 110_000_000_000;
/** Every listing is shown with earlier sales, which eBay counts into its quantities. */
const SOLD = 8;

const price = (amount: string): object => ({ '#text': amount, '@_currencyID': 'USD' });

export function tradingError(ErrorCode: string, LongMessage: string): object {
  return { ErrorCode, SeverityCode: 'Error', LongMessage };
}

const revisions = z
  .array(
    z.strictObject({
      ItemID: z.string(),
      SKU: z.string().optional(),
      Quantity: z.coerce.number().min(0),
      StartPrice: z.string().optional(),
    }),
  )
  .max(4);

/** The shop's listings as eBay has them, in both of its models. */
export class EbayItems {
  readonly auctions = new Set<ShopListing>();
  /** Those that only the Inventory API may change. */
  readonly offers = new Set<ShopListing>();
  /** The prices at or under which a Best Offer is accepted by itself. */
  readonly autoAccept = new Map<ShopListing, number>();
  keepsSoldOut = true;
  readonly #shop: Shop;
  readonly #ids = new ListingIds(FIRST_ITEM_ID);

  constructor(shop: Shop) {
    this.#shop = shop;
  }

  idOf(listing: ShopListing): string {
    return String(this.#ids.of(listing));
  }

  /** GetSellerList leaves out the available quantity. */
  all(withAvailable: boolean): object[] {
    return [...groupBy(this.#shop.listings.values(), (listing) => this.idOf(listing))].flatMap(
      ([ItemID, own]) =>
        own.slice(0, 1).map((first) => ({
          ItemID,
          SKU: first.variation ? undefined : (first.sku ?? undefined),
          Title: listingTitle(first),
          ListingType: this.auctions.has(first) ? 'Chinese' : 'FixedPriceItem',
          Quantity: first.quantity + SOLD,
          QuantityAvailable: withAvailable ? first.quantity : undefined,
          SellingStatus: { CurrentPrice: price(first.price), QuantitySold: SOLD },
          Variations: first.variation && { Variation: own.map(variationOf) },
        })),
    );
  }

  revise(entries: unknown): { InventoryStatus: object[]; Errors: object[] } {
    const answer = { InventoryStatus: [] as object[], Errors: [] as object[] };
    for (const { ItemID, SKU, Quantity, StartPrice } of revisions.parse(entries)) {
      const listing = [...this.#shop.listings.values()].find(
        (each) => this.idOf(each) === ItemID && (!each.variation || each.sku === SKU),
      );
      const error = listing
        ? this.#refusalOf(listing, StartPrice)
        : tradingError('21916750', 'This listing has ended.');
      if (error) answer.Errors.push(error);
      else if (listing) {
        this.set(listing, Quantity, StartPrice);
        answer.InventoryStatus.push({ ItemID, SKU, Quantity: Quantity + SOLD });
      }
    }
    return answer;
  }

  set(listing: ShopListing, quantity: number, newPrice = listing.price): void {
    Object.assign(listing, { quantity, price: newPrice });
    if (quantity === 0 && !this.keepsSoldOut) this.#shop.listings.delete(listing.id);
  }

  isTooLow(listing: ShopListing, newPrice: string | undefined): boolean {
    return Number(newPrice) <= (this.autoAccept.get(listing) ?? 0);
  }

  #refusalOf(listing: ShopListing, newPrice: string | undefined): object | undefined {
    if (this.auctions.has(listing))
      return tradingError('21916286', 'An auction cannot be revised with this call.');
    if (this.offers.has(listing))
      return tradingError('21919474', 'This operation is not allowed for inventory items.');
    return this.isTooLow(listing, newPrice)
      ? tradingError('23004', 'The price must be above the Best Offer auto-accept price.')
      : undefined;
  }
}

function variationOf({ sku, price: amount, quantity, variation }: ShopListing): object {
  const NameValueList = Object.entries(variation?.options ?? {}).map(([Name, Value]) => ({
    Name,
    Value,
  }));
  return {
    SKU: sku ?? undefined,
    StartPrice: price(amount),
    Quantity: quantity + SOLD,
    SellingStatus: { QuantitySold: SOLD },
    VariationSpecifics: { NameValueList },
  };
}
