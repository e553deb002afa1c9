import { toCsv, type Cell } from '../../domain/files/csv.ts';
import { formatMoney } from '../../domain/money.ts';
import { addMs, DAY_MS } from '../../domain/time.ts';
import type { Actor } from '../../server/context.ts';
import { importNow } from '../../server/features/imports/import-now.ts';
import type { Services } from '../../server/services.ts';
import { Random } from '../random.ts';
import type { DemoProduct } from './catalogue.ts';

/** Where the shop sold without Packhouse: its former web shop, and a stall that it still keeps. */
const SOURCES = [
  {
    channel: 'Former web shop',
    name: 'orders-export.csv',
    prefix: 'W',
    fromDays: 540,
    toDays: 367,
    everyDays: 1,
  },
  {
    channel: 'Craft markets',
    name: 'market-till.csv',
    prefix: 'M',
    fromDays: 357,
    toDays: 7,
    everyDays: 14,
  },
];
const NEVER_STOCKED = [
  { sku: 'WRAP', title: 'Gift wrapping', price: '3.00' },
  { sku: 'STICKERS', title: 'Trail sticker sheet', price: '4.50' },
];
const BEST_SELLERS = 60;
const SALES_PER_SOURCE = 200;

export async function addSalesHistory(
  services: Services,
  actor: Actor,
  products: readonly DemoProduct[],
): Promise<void> {
  const random = new Random(5);
  const now = services.clock().toISOString();
  const range = products
    .slice(0, BEST_SELLERS)
    .map(({ sku, title, price }) => ({ sku, title, price: formatMoney(price) }));

  for (const { channel, name, prefix, fromDays, toDays, everyDays } of SOURCES) {
    const rows = Array.from({ length: SALES_PER_SOURCE }, (_, index): Cell[] => {
      const passed = ((fromDays - toDays) * index) / SALES_PER_SOURCE;
      const day = addMs(now, (passed - (passed % everyDays) - fromDays) * DAY_MS).slice(0, 10);
      const { sku, title, price } = random.chance(0.08)
        ? random.pick(NEVER_STOCKED)
        : random.pickPopular(range);
      return [
        day,
        `${prefix}${501 + index}`,
        sku,
        title,
        random.chance(0.03) ? -1 : random.between(1, 3),
        price,
      ];
    });
    const content = Buffer.from(
      toCsv([['Date', 'Order', 'SKU', 'Title', 'Quantity', 'Price'], ...rows]),
    );
    await importNow(services, actor, 'sales', { name, content }, { channel });
  }
}
