import { z } from 'zod';
import { storableText } from '../../../domain/text.ts';
import type { ChannelListing, ChannelPage } from '../connector.ts';
import { identifier, prose } from '../fields.ts';
import { withQuery } from '../http.ts';
import { readEach } from '../read-each.ts';
import { listOf, type SquareApi } from './api.ts';
import {
  isSoldAt,
  objectsOf,
  presence,
  stockOf,
  termsAt,
  variation,
  whyUnmanaged,
  type Variation,
} from './catalogue.ts';

const item = presence.extend({
  id: identifier,
  item_data: z.object({ name: prose(300), variations: listOf(variation) }),
});

const option = z.object({
  item_option_data: z.object({
    name: prose(100),
    values: listOf(
      z.object({ id: z.string(), item_option_value_data: z.object({ name: prose(200) }) }),
    ),
  }),
});

const cataloguePage = z.object({ objects: listOf(z.unknown()), cursor: z.string().optional() });

export function readItems(
  objects: readonly unknown[],
): Omit<ChannelPage<z.output<typeof item>>, 'next'> {
  return readEach(objects, item, (each) => each);
}

/** One listing for each variation that is sold at our location. */
export async function listListings(
  api: SquareApi,
  locationId: string,
  cursor: string | undefined,
): Promise<ChannelPage<ChannelListing>> {
  const path = withQuery('/catalog/list', { types: 'ITEM', cursor });
  const page = await api.call('GET', path, cataloguePage);
  const { items, unreadable } = readItems(page.objects);
  const sold = items
    .filter((parent) => isSoldAt(parent, locationId))
    .flatMap((parent) => parent.item_data.variations.map((each) => ({ parent, each })))
    .filter(({ each }) => isSoldAt(each, locationId));

  const stock = await stockOf(
    api,
    locationId,
    sold.map(({ each }) => each.id),
  );
  const options = await objectsOf(
    api,
    sold.flatMap(({ each }) =>
      each.item_variation_data.item_option_values.map((value) => value.item_option_id),
    ),
  );

  const listings = sold.map(({ parent, each }): ChannelListing => {
    const { name, sku = null, upc } = each.item_variation_data;
    const { name: parentTitle = parent.id, variations } = parent.item_data;
    const hasSiblings = variations.length > 1;
    const { price_money = null, track_inventory } = termsAt(each, locationId);
    return {
      locator: each.id,
      sku,
      title: hasSiblings && name ? storableText(`${parentTitle} - ${name}`, 500) : parentTitle,
      price: price_money,
      quantity: track_inventory ? (stock.get(each.id)?.quantity ?? 0) : null,
      fulfillment: 'seller',
      barcode: upc,
      variation: hasSiblings
        ? { parentId: parent.id, parentTitle, options: optionsOf(each, options) }
        : undefined,
      unmanaged: whyUnmanaged(each, locationId),
    };
  });
  return { items: listings, unreadable, next: page.cursor };
}

/** Its item's options, such as Size. Without any, it has only its name. */
function optionsOf(
  { item_variation_data: data }: Variation,
  known: ReadonlyMap<string, unknown>,
): Record<string, string> {
  const chosen = data.item_option_values.flatMap(({ item_option_id, item_option_value_id }) => {
    const found = option.safeParse(known.get(item_option_id)).data?.item_option_data;
    const value = found?.values.find(({ id }) => id === item_option_value_id)
      ?.item_option_value_data.name;
    return found?.name && value ? [[found.name, value] as const] : [];
  });
  if (chosen.length > 0) return Object.fromEntries(chosen);
  return data.name === undefined ? {} : { Variation: data.name };
}
