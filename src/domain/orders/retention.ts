import { addMs, DAY_MS, type Instant } from '../time.ts';
import type { Config } from '../wire/config.ts';
import type { Order } from '../wire/order.ts';

/** What a platform's own terms demand, by channel type. */
const DEFAULT_DAYS: Partial<Record<string, number>> = { amazon: 30 };

interface OfChannel {
  id: number;
  type: string;
}
type Setting = Pick<Config, 'buyer_data_days'>;

/** How long a channel's buyer data is kept after an order ships or is cancelled. Null is for ever. */
export function retentionDays(channel: OfChannel, { buyer_data_days }: Setting): number | null {
  const chosen = buyer_data_days[channel.id];
  return chosen === undefined ? (DEFAULT_DAYS[channel.type] ?? null) : chosen;
}

/** When an order's buyer data is to go. The clock runs only while the order is closed. */
export function erasureTime(
  order: Pick<Order, 'shipped_at' | 'closed_at'>,
  days: number | null,
): Instant | null {
  if (days === null || order.closed_at === null) return null;
  return addMs(order.shipped_at ?? order.closed_at, days * DAY_MS);
}

export function withoutBuyerData(order: Order): Order {
  const blank = { shippingAddress: null, email: null, giftMessage: null, pii: false };
  return {
    ...order,
    detail: { ...order.detail, ...blank, erased: true },
    lines: order.lines.map((line) => ({ ...line, personalisation: null })),
  };
}
