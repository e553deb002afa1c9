import { unique } from '../domain/collections.ts';

import type { Products } from '../domain/packing/contents.ts';
import type { Order } from '../domain/wire/order.ts';
import type { DeviceDb } from './device-db.ts';
import { readOrders } from './mirror.ts';
import { readProducts } from './product-store.ts';

/** The products on these orders, with the parts of their packs. */
export function readProductsOn(db: DeviceDb, orders: readonly Order[]): Promise<Products> {
  const lines = orders.flatMap((order) => order.lines);
  const wanted = [...lines, ...lines.flatMap(({ parts = [] }) => parts)];
  return readProducts(db, unique(wanted.flatMap(({ product_id }) => product_id ?? [])));
}

/** The orders that a buyer or a channel would call this, with or without a leading #. */
export async function findOrdersByNumber(db: DeviceDb, text: string): Promise<Order[]> {
  const bare = text.replace(/^#/, '');
  const spellings = [bare, bare.toUpperCase(), bare.toLowerCase()].flatMap((each) => [
    each,
    `#${each}`,
  ]);
  const matches = await Promise.all(
    ['number', 'external_id'].map((index) => db.orders.where(index).anyOf(spellings).primaryKeys()),
  );
  return readOrders(db, unique(matches.flat()));
}
