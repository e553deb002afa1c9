import { z } from 'zod';
import { byId, groupBy } from '../../../domain/collections.ts';
import { formatMoney } from '../../../domain/money.ts';
import { isFault } from '../channel-error.ts';
import { checkFirst, type LiveStock } from '../check-first.ts';
import type { ListingResult, ListingUpdate } from '../connector.ts';
import { failure, type WooCommerceApi } from './api.ts';
import { isVariable, placeOf, stock, whyUnmanaged, type Stock } from './listings.ts';

/** A batch succeeds as a whole, whatever became of its items. */
const batchAnswer = z.object({
  update: z.array(
    z.object({
      id: z.number(),
      error: failure.optional(),
      stock_quantity: z.number().nullish(),
    }),
  ),
});
type Echo = z.output<typeof batchAnswer>['update'][number];

const idOf = ({ locator }: ListingUpdate): number => placeOf(locator).id;

/** A call takes simple products, or the variations of one product. */
export async function pushListings(
  api: WooCommerceApi,
  updates: ListingUpdate[],
): Promise<ListingResult[]> {
  const results: ListingResult[] = [];
  for (const [path, own] of groupBy(updates, ({ locator }) => placeOf(locator).path)) {
    try {
      results.push(...(await pushBatch(api, path, own)));
    } catch (error) {
      if (!isFault(error, 'refused')) throw error;
      results.push(...own.map(({ locator }) => ({ locator, error: error.message })));
    }
  }
  return results;
}

async function pushBatch(
  api: WooCommerceApi,
  path: string,
  updates: ListingUpdate[],
): Promise<ListingResult[]> {
  const include = updates.map(idOf).join();
  const live = byId(await api.all(path, { include }, stock));
  const { results, cleared, moving } = checkFirst(updates, (each) =>
    liveStockOf(live.get(idOf(each))),
  );
  const changing = cleared.filter((each) => moving.includes(each) || each.price !== undefined);
  if (changing.length === 0) return results;

  const update = changing.map((each) => ({
    id: idOf(each),
    stock_quantity: moving.includes(each) ? each.quantity : undefined,
    regular_price: each.price === undefined ? undefined : formatMoney(each.price),
  }));
  const echoes = byId((await api.call('POST', `${path}/batch`, batchAnswer, { update })).update);
  const refusals = changing.flatMap((each) => {
    const error = refusalIn(
      echoes.get(idOf(each)),
      moving.includes(each) ? each.quantity : undefined,
    );
    return error === undefined ? [] : { locator: each.locator, error };
  });
  return [...results, ...refusals];
}

function liveStockOf(live: Stock | undefined): LiveStock {
  if (!live) return { error: 'It is no longer in the WooCommerce store.' };
  if (isVariable(live)) return { error: 'In WooCommerce it now has variations. Import again.' };
  const error = whyUnmanaged(live);
  return error === undefined ? { quantity: live.stock_quantity ?? 0 } : { error };
}

function refusalIn(echo: Echo | undefined, sentQuantity: number | undefined): string | undefined {
  if (!echo) return 'WooCommerce left it out of its answer.';
  if (echo.error) return `WooCommerce refused it: ${echo.error.message ?? echo.error.code}`;
  if (sentQuantity === undefined || echo.stock_quantity === sentQuantity) return undefined;
  return 'WooCommerce ignored the quantity. Turn on stock management under Settings, Products, Inventory.';
}
