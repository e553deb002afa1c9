import { z } from 'zod';
import { sumOf } from '../../../domain/collections.ts';
import { units } from '../../../domain/wire/scalars.ts';
import { ChannelError } from '../channel-error.ts';
import type { ChannelListing } from '../connector.ts';
import { optional } from '../fields.ts';
import { withQuery } from '../http.ts';
import { unlessNothingFound, type WalmartApi } from './api.ts';

const SEVERAL_NODES =
  "Walmart keeps its stock at several ship nodes. Enter the one that is Packhouse's under Connection, then import again.";

export type Stock = Pick<ChannelListing, 'quantity' | 'fulfillment' | 'unmanaged'>;

const node = z.object({
  shipNode: z.string(),
  availToSellQty: optional(z.object({ amount: units })),
});

const inventories = z.object({
  meta: optional(z.object({ nextCursor: optional(z.string()) })),
  elements: z.object({
    inventories: z
      .array(z.object({ sku: z.string(), nodes: z.array(node).default([]) }))
      .default([]),
  }),
});

const wfsInventory = z.object({
  headers: z.object({ totalCount: units }),
  payload: z.object({
    inventory: z
      .array(
        z.object({
          sku: z.string(),
          shipNodes: z.array(z.object({ availToSellQty: units.default(0) })).default([]),
        }),
      )
      .default([]),
  }),
});

/** What can be sold of each SKU, and who ships it. */
export async function readStock(api: WalmartApi): Promise<Map<string, Stock>> {
  const stock = await sellerStock(api);
  for (const [sku, quantity] of await wfsStock(api)) {
    // An item can be offered both ways. While the seller's own offer has stock, it must be kept right.
    const own = stock.get(sku);
    const isWalmarts = own ? quantity > 0 && !own.quantity : true;
    if (isWalmarts) stock.set(sku, { quantity, fulfillment: 'marketplace' });
  }
  return stock;
}

async function sellerStock(api: WalmartApi): Promise<Map<string, Stock>> {
  const { shipNode } = api.settings;
  const stock = new Map<string, Stock>();
  let nextCursor: string | undefined;
  do {
    const path = withQuery('/v3/inventories', { limit: 50, nextCursor });
    const page = await api.call('inventories', { path }, inventories).catch(unlessNothingFound);
    const before = stock.size;
    for (const { sku, nodes } of page?.elements.inventories ?? []) {
      const [ours, another] = nodes.filter((each) => each.shipNode === (shipNode ?? each.shipNode));
      stock.set(sku, {
        quantity: another ? null : (ours?.availToSellQty?.amount ?? 0),
        fulfillment: 'seller',
        unmanaged: another && SEVERAL_NODES,
      });
    }
    nextCursor = stock.size > before ? page?.meta?.nextCursor : undefined;
  } while (nextCursor);
  return stock;
}

async function wfsStock(api: WalmartApi): Promise<Map<string, number>> {
  const stock = new Map<string, number>();
  for (let offset = 0; ;) {
    const path = withQuery('/v3/fulfillment/inventory', { limit: 300, offset });
    const page = await api.call('wfsInventory', { path }, wfsInventory).catch((error: unknown) => {
      // A seller who has not joined WFS is refused.
      if (offset > 0 || !(error instanceof ChannelError) || error.fault === 'unavailable')
        throw error;
      return undefined;
    });
    const found = page?.payload.inventory ?? [];
    for (const { sku, shipNodes } of found)
      stock.set(
        sku,
        sumOf(shipNodes, (each) => each.availToSellQty),
      );
    offset += found.length;
    if (found.length === 0 || offset >= (page?.headers.totalCount ?? 0)) return stock;
  }
}
