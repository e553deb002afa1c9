import type { ListingResult, ListingUpdate } from './connector.ts';

/** What a platform holds for a listing now, or why nothing can be sent to it. */
export type LiveStock = { quantity: number } | { error: string };

export interface Checked {
  /** The listings that must be left as they are. */
  results: ListingResult[];
  /** The others, whose prices can be sent. */
  cleared: ListingUpdate[];
  /** Those of `cleared` whose quantity has to change. */
  moving: ListingUpdate[];
}

/** Stands in for compare-and-set: a figure that is neither the last nor the new one may be an unseen sale. */
export function checkFirst(
  updates: readonly ListingUpdate[],
  liveStockOf: (update: ListingUpdate) => LiveStock,
): Checked {
  const checked: Checked = { results: [], cleared: [], moving: [] };
  for (const update of updates) {
    const { locator, quantity, lastQuantity } = update;
    const live = liveStockOf(update);
    if ('error' in live) checked.results.push({ locator, error: live.error });
    else if (live.quantity === quantity) checked.cleared.push(update);
    else if (lastQuantity !== null && live.quantity !== lastQuantity)
      checked.results.push({ locator, foundQuantity: live.quantity });
    else {
      checked.cleared.push(update);
      checked.moving.push(update);
    }
  }
  return checked;
}
