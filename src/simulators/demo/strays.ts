import { formatMoney } from '../../domain/money.ts';
import { generateSku } from '../../domain/products/sku.ts';
import { write, type Actor } from '../../server/context.ts';
import { matcherFor, saveMatches } from '../../server/features/listing-import/matches.ts';
import { unlinkedRows } from '../../server/features/listing-import/unlinked.ts';
import type { Services } from '../../server/services.ts';
import type { Shop, ShopListing } from '../shop.ts';
import type { DemoProduct } from './catalogue.ts';

type Names = Pick<ShopListing, 'sku' | 'title' | 'barcode'>;

/** The ways in which a listing that was made by hand strays from its product. */
const STRAYINGS: ((product: DemoProduct) => Names)[] = [
  ({ sku, title }) => ({ sku: sku.replaceAll('-', '_').toLowerCase(), title }),
  ({ sku, title }) => ({ sku: `${sku}-OLD`, title: `${title} (last season)` }),
  ({ title, barcodes = [] }) => ({
    sku: `SUP${barcodes[0]?.slice(-6) ?? ''}`,
    title: `${title}, gift for hikers`,
    barcode: barcodes[0],
  }),
  ({ title }) => ({ sku: generateSku([title]), title: `New ${title}` }),
];

const APRON_COLOURS = ['Sand', 'Ink', 'Clay'];

/** Gives a shop listings that no SKU links: near misses of these products, and some that are new. */
export function listStrays(shop: Shop, products: readonly DemoProduct[]): void {
  products.forEach((product, index) => {
    const names = STRAYINGS[index % STRAYINGS.length]?.(product);
    if (names)
      shop.list({ ...names, price: formatMoney(product.price), quantity: product.quantity });
  });
  shop.list({ sku: 'PIN-FERN', title: 'Brass Fern Pin', price: '8.00', quantity: 40 });
  for (const Colour of APRON_COLOURS) {
    shop.list({
      sku: `APR-WAX-${Colour.toUpperCase()}`,
      title: `Waxed Workshop Apron - ${Colour}`,
      price: '64.00',
      quantity: 12,
      variation: { of: 'Waxed Workshop Apron', options: { Colour } },
    });
  }
}

export async function scoreStrays(services: Services, actor: Actor): Promise<void> {
  const matcher = await matcherFor(services, actor);
  await write(services, actor, async (ctx) =>
    saveMatches(ctx, matcher, await unlinkedRows(ctx, { afterId: 0, limit: 500 })),
  );
}
