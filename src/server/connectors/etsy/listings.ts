import { z } from 'zod';
import { storableText } from '../../../domain/text.ts';
import { ChannelError } from '../channel-error.ts';
import type { ChannelListing, ChannelPage } from '../connector.ts';
import { entityProse } from '../fields.ts';
import { withQuery } from '../http.ts';
import { readEach } from '../read-each.ts';
import type { EtsyApi } from './api.ts';
import { inventory, sharers, variationsIn } from './inventory.ts';
import { locatorOf, page, PAGE_SIZE, valueIdsOf, valueText } from './records.ts';

/** Etsy lists one state at a time. */
const STATES = ['active', 'inactive', 'sold_out', 'expired'];

const SHARED_QUANTITY =
  'It shares one quantity with other variations. On Etsy, let quantities vary by every option, then import again.';

const listed = z.object({ listing_id: z.int() });
const listing = listed.extend({ title: entityProse(300), state: z.string(), inventory });

/** The memory key that says Packhouse took this listing off sale, and so may put it back. */
export const takenOffKey = (listingId: number | string): string => `taken-off/${listingId}`;

export async function listListings(
  api: EtsyApi,
  cursor = '0:0',
): Promise<ChannelPage<ChannelListing>> {
  const [stateIndex = 0, offset = 0] = cursor.split(':').map(Number);
  const query = { state: STATES[stateIndex], limit: PAGE_SIZE, offset };
  const { count, results } = await api.call(
    'GET',
    withQuery(`${await api.shopPath()}/listings`, query),
    page.extend({ results: z.array(listed) }),
  );
  api.requireSpareCalls();

  const records = await withInventories(
    api,
    results.map(({ listing_id }) => listing_id),
  );
  const { items, unreadable } = readEach(records, listing, (read) => read, 'listing_id');
  const listings: ChannelListing[] = [];
  for (const each of items) {
    const isOff =
      each.state === 'sold_out' ||
      (each.state !== 'active' &&
        (await api.tools.memory.get(takenOffKey(each.listing_id))) !== undefined);
    listings.push(...toListings(each, isOff));
  }

  const hasMore = results.length > 0 && offset + results.length < count;
  const nextState = stateIndex + 1 < STATES.length ? `${stateIndex + 1}:0` : undefined;
  return {
    items: listings,
    unreadable,
    next: hasMore ? `${stateIndex}:${offset + results.length}` : nextState,
  };
}

/** One listing that has just been deleted fails the whole call, so that is halved until it stands alone. */
async function withInventories(api: EtsyApi, ids: number[]): Promise<unknown[]> {
  if (ids.length === 0) return [];
  try {
    return (await api.call('GET', `/listings/batch/inventory?listing_ids=${ids.join(',')}`, page))
      .results;
  } catch (error) {
    if (!(error instanceof ChannelError) || error.status !== 404) throw error;
    if (ids.length === 1) return [];
    const half = ids.length >> 1;
    return [
      ...(await withInventories(api, ids.slice(0, half))),
      ...(await withInventories(api, ids.slice(half))),
    ];
  }
}

function toListings(
  { listing_id, title = String(listing_id), inventory: stock }: z.output<typeof listing>,
  isOff: boolean,
): ChannelListing[] {
  const variations = variationsIn(stock);
  return variations.map((variation) => {
    const { properties, sku, price, quantity } = variation;
    const options = properties.map(
      (property) =>
        [
          storableText(property.property_name ?? String(property.property_id), 100),
          valueText(property),
        ] as const,
    );
    return {
      locator: locatorOf(listing_id, properties),
      reference: { valueIds: valueIdsOf(properties) },
      sku: storableText(sku, 200) || null,
      title: storableText(
        [title, options.map(([, value]) => value).join(' / ')].filter(Boolean).join(' - '),
        500,
      ),
      price,
      quantity: isOff ? 0 : quantity,
      fulfillment: 'seller',
      variation:
        options.length > 0
          ? {
              parentId: String(listing_id),
              parentTitle: title,
              options: Object.fromEntries(options),
            }
          : undefined,
      unmanaged:
        sharers(variations, variation, stock.quantity_on_property).length > 1
          ? SHARED_QUANTITY
          : undefined,
    };
  });
}
