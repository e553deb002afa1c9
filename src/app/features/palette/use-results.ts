import { Package, Tag, type LucideIcon } from 'lucide-react';
import { matchesWords } from '../../../domain/orders/search.ts';
import { ORDER_STATUS_NAMES } from '../../../domain/orders/status.ts';
import type { Subject } from '../../../domain/sync/overlay.ts';
import type { Order } from '../../../domain/wire/order.ts';
import { readAllOrders } from '../../../offline/mirror.ts';
import { DEFAULT_VIEW } from '../../../workers/catalogue/view.ts';
import { useServerData } from '../../api/use-server-data.ts';
import { useApp, useMirror } from '../../data/context.tsx';
import { useCatalogue } from '../../data/use-catalogue.ts';
import { formatCount } from '../../format.ts';
import { recipientOf } from '../orders/parts.tsx';
import { useScreens } from './use-screens.ts';

const PER_KIND = 6;

export interface SearchResult {
  href: string;
  icon: LucideIcon;
  title: string;
  detail: string;
  subject?: Subject;
}

/** Screens, products and orders. `settled` is false while they lag behind the text. */
export function useResults(search: string): { results: SearchResult[]; settled: boolean } {
  const words = search.toLowerCase().split(/\s+/).filter(Boolean);
  const allOrders = useMirror(readAllOrders, []);
  const local = allOrders?.filter((order) => matchesWords(order, search));
  // An order that closed long ago is not on this device, but the server finds it by its number.
  const mayBeOld =
    useApp().can('OrderView') && local?.length === 0 && /^\S{1,99}\d\S{0,99}$/.test(search);
  const remote = useServerData<{ orders: { data: Order[] } }>(
    mayBeOld ? `/api/orders?externalId=${encodeURIComponent(search.toWellFormed())}` : null,
  );
  const page = useCatalogue({ ...DEFAULT_VIEW, search }, 0, PER_KIND);

  const screens = useScreens().filter(({ title, detail }) =>
    words.every((word) => `${title} ${detail}`.toLowerCase().includes(word)),
  );
  if (words.length === 0) return { results: screens, settled: true };

  const orders = (remote.data?.orders.data ?? local ?? [])
    .toSorted((a, b) => b.id - a.id)
    .slice(0, PER_KIND)
    .map((order) => ({
      href: `/orders/${order.id}`,
      icon: Package,
      title: `Order ${order.number}`,
      detail: `${recipientOf(order)} · ${ORDER_STATUS_NAMES[order.status]}`,
      subject: { table: 'orders' as const, id: order.id },
    }));
  const products = (page?.rows ?? []).slice(0, PER_KIND).map(({ id, title, sku, quantity }) => ({
    href: `/products/${id}`,
    icon: Tag,
    title,
    detail: `${sku} · ${formatCount(quantity)} available`,
    subject: { table: 'products' as const, id },
  }));
  return {
    results: [...screens.slice(0, PER_KIND), ...products, ...orders],
    settled:
      local !== undefined &&
      page?.view.search === search &&
      (products.length > 0 || !mayBeOld || remote.data !== undefined),
  };
}
