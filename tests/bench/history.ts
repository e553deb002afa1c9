import { OrderStatus } from '../../src/domain/orders/status.ts';
import { addMs, DAY_MS } from '../../src/domain/time.ts';
import { appendMany, insertMany } from '../../src/server/db/insert-many.ts';
import { openServices } from '../../src/server/services.ts';
import { Random } from '../../src/simulators/random.ts';

const LINES_PER_ORDER = 2;

const SHIPPED = {
  account_id: 1,
  version: 1,
  channel_id: 1,
  portal: 'bench',
  currency: 'USD',
  status: OrderStatus.Shipped,
  holds_raised: '[]',
  tracking: '[]',
  fulfilled_by: 'seller',
  pick_up: 0,
};
const SOLD = {
  account_id: 1,
  title: 'Item',
  is_virtual: 0,
  price: 9500,
  total: 9500,
  unit_cost: 4000,
  quantity: 1,
  cancelled: 0,
  shipped: 1,
  shipped_in_part: 0,
};

/** Writes shipped orders directly, from today backwards, so that more days leave the last 30 the same. */
export async function addHistory(place, { days, ordersPerDay, productCount }) {
  const { database, close } = await openServices({ ...place, logLevel: 'error' });
  const [random, now] = [new Random(3), new Date().toISOString()];

  await database.transaction(async (db) => {
    for (let day = 0; day < days; day++) {
      const orders = Array.from({ length: ordersPerDay }, (_, index) => {
        const at = addMs(now, -(day + index / ordersPerDay) * DAY_MS);
        const number = `${day}-${index}`;
        return {
          ...SHIPPED,
          number,
          external_id: number,
          created_at: at,
          updated_at: at,
          closed_at: at,
        };
      });
      const lines = (await insertMany(db, 'orders', orders)).flatMap((order_id) =>
        Array.from({ length: LINES_PER_ORDER }, (_, index) => ({
          ...SOLD,
          order_id,
          external_id: String(index),
          product_id: random.between(1, productCount),
        })),
      );
      await appendMany(db, 'order_lines', lines);
    }
  });
  await close();
}
