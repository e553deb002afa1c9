import { unique } from '../domain/collections.ts';

import type { Products } from '../domain/packing/contents.ts';
import type { Order } from '../domain/wire/order.ts';
import type { Product } from '../domain/wire/product.ts';
import type { DeviceDb } from './device-db.ts';
import { readOrders } from './mirror.ts';
import { readProducts } from './product-store.ts';

/** The products on these orders, and those inside any pack among them, however deep. */
export async function readProductsOn(db: DeviceDb, orders: readonly Order[]): Promise<Products> {
  const products = new Map<number, Product>();
  let wanted = orders.flatMap(({ lines }) => lines.flatMap((line) => line.product_id ?? []));
  while (wanted.length > 0) {
    const found = [...(await readProducts(db, unique(wanted))).values()];
    for (const product of found) products.set(product.id, product);
    wanted = found
      .flatMap(({ components }) => components.map(({ product_id }) => product_id))
      .filter((id) => !products.has(id));
  }
  return products;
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
