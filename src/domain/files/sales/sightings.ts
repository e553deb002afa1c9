import type { Mills } from '../../money.ts';
import { skuKey } from '../../products/sku.ts';

/** What one file says about a line. */
export interface Wording {
  /** In the account's time zone. */
  day: string;
  /** Since 1970, by UTC if the file names its zone and else by the file's own clock. */
  minute: number | null;
  isZoned: boolean;
  sku: string | null;
  title: string;
  quantity: number;
  total: Mills;
  currency: string;
  isCancelled: boolean;
}

/** An import, as far as it bears on whom to believe. */
export interface Witness {
  /** Rises with each import that starts. */
  rank: number;
  channel_id: number;
  /** Those of its file's sales. */
  first_day: string | null;
  last_day: string | null;
}

export interface Sighting extends Wording {
  by: Witness;
}

export function wordingOf(source: Wording): Wording {
  const { day, minute, isZoned, sku, title, quantity, total, currency, isCancelled } = source;
  return { day, minute, isZoned, sku, title, quantity, total, currency, isCancelled };
}

export function isSameWording(a: Wording, b: Wording): boolean {
  return (Object.keys(wordingOf(a)) as (keyof Wording)[]).every((field) => a[field] === b[field]);
}

/**
 * What a line is, given all the files that hold it. The first import gives its channel, day and
 * amounts. A cancellation is final, and neither a SKU nor a value is ever lost. No file says when it
 * was exported, so the newest is taken to be the one whose sales reach furthest.
 */
export function consensusOf(
  sightings: readonly Sighting[],
  isProduct: (key: string) => boolean,
): Sighting {
  const first = sightings.reduce(firstImported);
  const priced = sightings.filter(({ total }) => total !== 0);
  const { total, currency } = priced.length > 0 ? priced.reduce(firstImported) : first;
  const worth = ({ sku }: Sighting): number => (sku === null ? 0 : isProduct(skuKey(sku)) ? 2 : 1);
  const reach = ({ by }: Sighting): number => Date.parse(by.last_day ?? '1970-01-01');
  const { sku, title } = sightings.reduce((a, b) =>
    (worth(b) - worth(a) || reach(b) - reach(a) || b.by.rank - a.by.rank) > 0 ? b : a,
  );
  return {
    ...first,
    sku,
    title: title || first.title,
    total,
    currency,
    isCancelled: sightings.some(({ isCancelled }) => isCancelled),
  };
}

function firstImported(a: Sighting, b: Sighting): Sighting {
  return b.by.rank < a.by.rank ? b : a;
}
