import { FlagType } from '../../domain/orders/flags.ts';
import { ALL_MACRO_RULES } from '../../domain/orders/shipping-method-macros.ts';
import { OrderStatus } from '../../domain/orders/status.ts';
import { addMs, DAY_MS, HOUR_MS } from '../../domain/time.ts';
import type { WriteContext } from '../../server/context.ts';
import { setOrderStatus } from '../../server/features/orders/commands.ts';
import { productsBySku } from '../../server/features/products/queries.ts';
import { flagBuyer } from '../../server/features/recipients/commands.ts';
import { saveSettings } from '../../server/features/settings/commands.ts';
import type { Sale, ShopOrder } from '../shop.ts';
import { receiveDirectly, type DemoStore } from './stores.ts';

type Line = ShopOrder['lines'][number];
interface Story extends Omit<Sale, 'items'> {
  hoursAgo: number;
  /** Changes to the one line that is sold. */
  line?: Partial<Line>;
  /** More is sold than there is. */
  oversold?: boolean;
}

const at = (line1: string, city: string, region: string, postal_code: string): object => ({
  line1,
  city,
  region,
  postal_code,
  country: 'US',
});
const OTHERS = [
  'Wren Castillo',
  'Ansel Moreau',
  'Lucia Ferrante',
  'Tobias Achebe',
  'Ines Halloran',
];
const REGULAR = { name: 'Marguerite Oyelaran', ...at('88 Larch Street', 'Tacoma', 'WA', '98402') };
const DISPUTER = { name: 'Corwin Vale', ...at('17 Quarry Road', 'Reno', 'NV', '89501') };
const PORCH = { name: 'Odessa Brandt', ...at('540 Canal Street', 'Toledo', 'OH', '43604') };
const SAILOR = { name: 'Teo Marchetti', ...at('Unit 2050 Box 4190', 'FPO', 'AP', '96278') };

/** The orders that make a working day interesting: gifts, flagged buyers and one of each exception. */
export async function addOrderStories(
  ctx: WriteContext,
  stores: readonly DemoStore[],
): Promise<void> {
  await saveSettings(ctx, {
    shipping_method_rules: [
      ...ALL_MACRO_RULES,
      { type: 'search', search: 'Express', replace: 'EXPRESS', wrap: '', final: true },
    ],
  });
  const [web, , outlet] = stores;
  if (!web || !outlet) return;
  const sell = async (story: Story): Promise<number> =>
    receiveDirectly(ctx, web, await tell(ctx, web, story));

  const flags = [
    [DISPUTER, FlagType.Danger, 'Chargeback', 'Disputed a parcel that was signed for.'],
    [PORCH, FlagType.Warning, 'Parcels go missing', 'Always send with a signature.'],
    [REGULAR, FlagType.Info, 'Trail club buyer', 'Orders for the whole club. Add stickers.'],
  ] as const;
  for (const [address, type, name, note] of flags) {
    const order_id = await sell({ hoursAgo: 12 * 24, address, status: 'shipped' });
    await flagBuyer(ctx, { order_id, type, name, note });
  }

  await tell(ctx, outlet, {
    hoursAgo: 5,
    address: { ...DISPUTER, name: 'C. Vale', line1: '17 Quarry Rd.' },
  });
  await sell({ hoursAgo: 52, address: PORCH });
  await sell({
    hoursAgo: 30,
    address: REGULAR,
    line: { personalisation: 'Engrave: Cascade Striders' },
  });
  await tell(ctx, outlet, { hoursAgo: 3, address: REGULAR });
  await sell({
    hoursAgo: 27,
    address: SAILOR,
    gift_message: 'Happy birthday, Teo.\nCome home soon. Mum and Dad',
  });
  await sell({
    hoursAgo: 20,
    ship_after: addMs(ctx.now, 9 * DAY_MS),
    ship_by: addMs(ctx.now, 11 * DAY_MS),
  });
  await tell(ctx, outlet, { hoursAgo: 2, oversold: true });
  await tell(ctx, outlet, {
    hoursAgo: 4,
    line: { listing_id: null, sku: 'MUG-OLD-01', title: 'Enamel Mug' },
  });

  const orderId = await sell({ hoursAgo: 9 });
  for (const to of [OrderStatus.Packed, OrderStatus.Cancelled])
    await setOrderStatus(ctx, { orderId, to });
}

/** Makes the sale on its platform. */
async function tell(
  ctx: WriteContext,
  { platform: { shop }, listingIds }: DemoStore,
  { hoursAgo, line, oversold, ...details }: Story,
): Promise<ShopOrder> {
  const skus = listingIds.slice(-40).flatMap((id) => shop.listings.get(id)?.sku ?? []);
  const stocked = [...(await productsBySku(ctx, skus)).values()]
    .filter(({ quantity }) => quantity > 0)
    .sort((a, b) => a.quantity - b.quantity);
  const product = stocked.at(oversold ? 0 : -1 - (hoursAgo % 10));
  const listingId = listingIds.find((id) => shop.listings.get(id)?.sku === product?.sku) ?? '';
  const created_at = addMs(ctx.now, -hoursAgo * HOUR_MS);

  const sale = shop.sell({
    items: [{ listingId, quantity: oversold ? (product?.quantity ?? 0) + 1 : 1 }],
    created_at,
    ship_by: addMs(created_at, 2 * DAY_MS),
    shipping_method: 'Priority Mail 2-Day&lt;sup&gt;&#8482;&lt;/sup&gt;',
    shipping_paid: '9.40',
    address: {
      name: OTHERS[shop.orders.size % OTHERS.length],
      ...at(`${hoursAgo}6 Alder Court`, 'Boise', 'ID', '83702'),
    },
    ...details,
  });
  return shop.change(sale.id, {
    updated_at: created_at,
    lines: sale.lines.map((sold) => ({ ...sold, ...line })),
  });
}
