import { z } from 'zod';
import type { ShopListing } from '../shop.ts';
import { PRODUCT_TYPE, PROPERTY_GROUPS } from './product-type.ts';

type Entry = Record<string, unknown>;
type Attributes = Partial<Record<string, Entry[]>>;

const NAMES = Object.values(PROPERTY_GROUPS).flatMap(({ propertyNames }) => propertyNames);

/** Only whole attributes can be patched, and even a deletion names its entries. */
const submission = z.object({
  productType: z.literal(PRODUCT_TYPE),
  patches: z
    .array(
      z.object({
        op: z.enum(['replace', 'delete']),
        path: z.literal(NAMES.map((name) => `/attributes/${name}`)),
        value: z.array(z.looseObject({ marketplace_id: z.string() })).min(1),
      }),
    )
    .min(1),
});

function missing(name: string): object {
  return {
    code: '90220',
    message: `'${name}' is required but not supplied.`,
    severity: 'ERROR',
    attributeNames: [name],
    categories: ['MISSING_ATTRIBUTE'],
  };
}

/** A rule between two attributes, which no form can know of. */
function batteryIssues({ batteries_required, battery_type }: Attributes): object[] {
  return batteries_required?.[0]?.value === true && !battery_type ? [missing('battery_type')] : [];
}

/** What Amazon holds about each listing besides its offer. */
export class AmazonAttributes {
  /** While set, accepted changes wait for `catchUp`, as on Amazon they can for minutes. */
  lags = false;
  readonly #held = new Map<ShopListing, Attributes>();
  readonly #waiting: (() => void)[] = [];
  readonly #marketplaceId: string;

  constructor(marketplaceId: string) {
    this.#marketplaceId = marketplaceId;
  }

  of(listing: ShopListing): Attributes {
    const marketplace_id = this.#marketplaceId;
    const texts = (...values: string[]): Entry[] =>
      values.map((value) => ({ value, language_tag: 'en_US', marketplace_id }));
    const attributes = this.#held.get(listing) ?? {
      item_name: texts(listing.title),
      brand: texts('Fern & Ridge'),
      bullet_point: texts('Made in small batches', 'Packed without plastic'),
      item_package_weight: [{ value: 12, unit: 'ounces', marketplace_id }],
      // One listing in three has an issue.
      ...(listing.serial % 3 !== 1 && { country_of_origin: [{ value: 'US', marketplace_id }] }),
    };
    this.#held.set(listing, attributes);
    return attributes;
  }

  issuesOf(listing: ShopListing): object[] {
    return this.of(listing).country_of_origin ? [] : [missing('country_of_origin')];
  }

  /** Gives the issues that make it invalid. */
  submit(listing: ShopListing, body: unknown, isPreview: boolean): object[] {
    const { patches } = submission.parse(body);
    const changes: Attributes = Object.fromEntries(
      patches.map(({ op, path, value }) => [
        path.slice('/attributes/'.length),
        op === 'replace' ? value : undefined,
      ]),
    );
    const issues = batteryIssues({ ...this.of(listing), ...changes });
    if (issues.length > 0 || isPreview) return issues;
    this.#waiting.push(() => {
      listing.title = String(Object.assign(this.of(listing), changes).item_name?.[0]?.value);
    });
    if (!this.lags) this.catchUp();
    return [];
  }

  catchUp(): void {
    for (const apply of this.#waiting.splice(0)) apply();
  }
}
