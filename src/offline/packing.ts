import { unique } from '../domain/collections.ts';
import type { Products } from '../domain/packing/contents.ts';
import type { Order } from '../domain/wire/order.ts';
import type { DeviceDb } from './device-db.ts';
import { readProducts } from './product-store.ts';

/** The products on these orders, with the parts of their packs. */
export function readProductsOn(db: DeviceDb, orders: readonly Order[]): Promise<Products> {
  const lines = orders.flatMap((order) => order.lines);
  const wanted = [...lines, ...lines.flatMap(({ parts = [] }) => parts)];
  return readProducts(db, unique(wanted.flatMap(({ product_id }) => product_id ?? [])));
}
