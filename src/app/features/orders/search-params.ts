import { SEARCH_DATES, type OrderFilter } from '../../../domain/orders/search.ts';
import { ORDER_STATUSES } from '../../../domain/orders/status.ts';

function textOf(value: unknown): string | undefined {
  const text = typeof value === 'string' || typeof value === 'number' ? String(value) : '';
  return text.trim() === '' ? undefined : text.slice(0, 200);
}

function idOf(value: unknown): number | undefined {
  const id = Number(value);
  return Number.isSafeInteger(id) && id > 0 ? id : undefined;
}

function dayOf(value: unknown): string | undefined {
  const isDay = typeof value === 'string' && /^[12]\d{3}-\d\d-\d\d$/.test(value);
  return isDay && !Number.isNaN(Date.parse(value)) ? value : undefined;
}

/** The search screen's filter as its address holds it. What cannot be read is left out. */
export function parseOrderFilter(params: Record<string, unknown>): OrderFilter {
  const status = ORDER_STATUSES.filter((each) => [params.status].flat().includes(each));
  return {
    q: textOf(params.q),
    status: status.length > 0 ? status : undefined,
    useDate: SEARCH_DATES.find((name) => name === params.useDate),
    dateStart: dayOf(params.dateStart),
    dateEnd: dayOf(params.dateEnd),
    channel: idOf(params.channel),
    externalId: textOf(params.externalId)?.trim(),
    shipping: textOf(params.shipping)?.trim(),
    product: idOf(params.product),
    buyer: textOf(params.buyer),
    sku: textOf(params.sku)?.trim(),
    tracking: textOf(params.tracking),
  };
}

/** The filter as `GET /api/orders` takes it, spelled the same way for the same filter. */
export function queryOf({ status, ...rest }: OrderFilter): string {
  const query = new URLSearchParams();
  const entries = Object.entries<string | number | undefined>({
    ...rest,
    status: status?.join('|'),
  });
  for (const [name, value] of entries) if (value !== undefined) query.set(name, String(value));
  query.sort();
  return query.toString();
}
