import { groupBy } from '../../domain/collections.ts';
import type { Mills } from '../../domain/money.ts';
import { addMs, DAY_MS } from '../../domain/time.ts';
import type { NewVendor } from '../../domain/wire/purchasing.ts';
import type { WriteContext } from '../../server/context.ts';
import { productsBySku } from '../../server/features/products/queries.ts';
import {
  completePurchaseOrder,
  createPurchaseOrder,
} from '../../server/features/purchasing/commands.ts';
import { loadPurchaseOrder } from '../../server/features/purchasing/queries.ts';
import { receiveDelivery } from '../../server/features/purchasing/receive.ts';
import { createVendor } from '../../server/features/vendors/commands.ts';
import type { DemoProduct } from './catalogue.ts';

/** Each makes the brand of its name. */
const VENDORS: NewVendor[] = [
  {
    name: 'Fern & Ridge',
    contact: 'Trade desk',
    email: 'trade@fernridge.example',
    website: 'https://fernridge.example',
    phone: '503-555-0142',
    address: '410 Cannery Road\nAstoria, OR 97103',
    lead_time: 14,
  },
  {
    name: 'Tarn Goods',
    contact: 'Wholesale team',
    email: 'orders@tarngoods.example',
    phone: '406-555-0117',
    address: '88 Depot Street\nBozeman, MT 59715',
    lead_time: 7,
    notes: 'Free freight on orders over $1,500.',
  },
  {
    name: 'Two Rivers Mill',
    contact: 'Mill office',
    email: 'office@tworivers.example',
    phone: '802-555-0188',
    address: '2 Millrace Lane\nWinooski, VT 05404',
    lead_time: 30,
  },
];

const LINES_PER_ORDER = 5;
const CASE_SIZE = 6;

/** For each vendor's orders: how long ago it was placed, and what share of it has arrived. */
const ORDERS = [
  { daysAgo: 45, arrived: 1 },
  { daysAgo: 9, arrived: 0.5 },
  { daysAgo: 2, arrived: 0 },
];

/** Creates the vendors, and returns the products with their vendor, code and vendor's cost. */
export async function withVendors(
  ctx: WriteContext,
  products: readonly DemoProduct[],
): Promise<DemoProduct[]> {
  const ids = new Map<string | undefined, number>();
  for (const vendor of VENDORS) ids.set(vendor.name, await createVendor(ctx, vendor));
  return products.map((product, index) => ({
    ...product,
    vendor_id: ids.get(product.brand),
    vendor_code: `${product.sku.slice(0, 3)}${10_000 + index}`,
    pieceCost: product.cost,
  }));
}

/** Orders that are completed, half received and on their way. */
export async function addPurchaseOrders(
  ctx: WriteContext,
  products: readonly DemoProduct[],
): Promise<void> {
  const stored = await productsBySku(
    ctx,
    products.map(({ sku }) => sku),
  );
  const scarcestFirst = [...stored.values()].sort((a, b) => a.quantity - b.quantity);
  const byVendor = groupBy(scarcestFirst, (product) => product.vendor_id);

  for (const [round, { daysAgo, arrived }] of ORDERS.entries()) {
    for (const [vendor_id, own] of byVendor) {
      if (vendor_id === null) continue;
      const start = (ORDERS.length - 1 - round) * LINES_PER_ORDER;
      const lines = own.slice(start, start + LINES_PER_ORDER).map((product, index) => {
        const perUnit = index === 0 ? CASE_SIZE : 1;
        return {
          name: perUnit === 1 ? product.title : `${product.title}, case of ${perUnit}`,
          code: product.vendor_code,
          quantity: perUnit === 1 ? 12 * index : 4,
          unit_cost: ((product.piece_cost ?? 0) * perUnit) as Mills,
          products: [{ product_id: product.id, quantity: perUnit }],
        };
      });
      const then = { ...ctx, at: addMs(ctx.now, -daysAgo * DAY_MS) };
      const id = await createPurchaseOrder(then, { vendor_id, lines });
      if (arrived > 0) await deliver({ ...ctx, at: addMs(then.at, 8 * DAY_MS) }, id, arrived);
    }
  }
}

async function deliver(ctx: WriteContext, purchaseOrderId: number, share: number): Promise<void> {
  const order = await loadPurchaseOrder(ctx, purchaseOrderId);
  const lines = order.lines.map(({ id, quantity }) => ({
    lineId: id,
    quantity: quantity * share,
    receivedBefore: 0,
  }));
  await receiveDelivery(ctx, { purchaseOrderId, lines });
  if (share === 1) await completePurchaseOrder(ctx, purchaseOrderId);
}
