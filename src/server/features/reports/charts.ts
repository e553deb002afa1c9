import { groupBy, sumOf } from '../../../domain/collections.ts';
import { Calendar } from '../../../domain/days.ts';
import { formatMoney } from '../../../domain/money.ts';
import type { LineChart, OrderChart, SalesReport } from '../../../domain/wire/report.ts';
import { can, type ReadContext } from '../../context.ts';
import { productRows } from '../products/queries.ts';
import { metricsChannels } from '../sales-import/channels.ts';
import type { Period } from './period.ts';
import {
  currenciesOf,
  returnedIn,
  revenueIn,
  salesByChannel,
  salesByProduct,
  type ChannelSales,
} from './sales.ts';

const BEST_SELLERS = 100;

/** Every day is there, also one without sales. */
function daily(
  { days }: Calendar,
  sales: readonly ChannelSales[],
): { date: string; own: ChannelSales[] }[] {
  const byDay = groupBy(sales, ({ day }) => day);
  return days.map((date, index) => ({ date, own: byDay.get(index) ?? [] }));
}

const countOf = (sales: readonly ChannelSales[]): number => sumOf(sales, ({ count }) => count);

/** Orders have the value that they were placed with, as in the order lists. */
export async function orderChart(ctx: ReadContext, period: Period): Promise<OrderChart> {
  const { start, end, currency } = period;
  const calendar = new Calendar(period, period.timezone);
  const sales = await salesByChannel(ctx, calendar);
  const data = daily(calendar, sales).map(({ date, own }) => ({
    date,
    count: countOf(own),
    value: can(ctx, 'ChartValue')
      ? formatMoney(revenueIn(currency, own) + returnedIn(currency, own))
      : undefined,
  }));
  return { start, end, currency, currencies: currenciesOf(sales), data };
}

export async function lineChart(ctx: ReadContext, period: Period): Promise<LineChart> {
  const calendar = new Calendar(period, period.timezone);
  const data = daily(calendar, await salesByChannel(ctx, calendar)).map(({ date, own }) => {
    const average = (figure: 'lines' | 'grossUnits'): number =>
      Math.round((100 * sumOf(own, (each) => each[figure])) / (countOf(own) || 1)) / 100;
    return { date, lines: average('lines'), quantity: average('grossUnits') };
  });
  return { data };
}

export async function salesReport(ctx: ReadContext, period: Period): Promise<SalesReport> {
  const { start, end, currency } = period;
  const calendar = new Calendar(period, period.timezone);
  const sales = await salesByChannel(ctx, calendar);
  const names = await channelNames(ctx);

  const channels = [...groupBy(sales, ({ kind, channel_id }) => `${kind} ${channel_id}`)].flatMap(
    ([key, own]) => {
      const days = daily(calendar, own);
      return own.slice(0, 1).map(({ kind, channel_id: id }) => ({
        kind,
        id,
        name: names.get(key) ?? '',
        count: countOf(own),
        ...soldIn(ctx, currency, own),
        counts: days.map((day) => countOf(day.own)),
        revenues: can(ctx, 'ReportFinancial')
          ? days.map((day) => formatMoney(revenueIn(currency, day.own)))
          : undefined,
      }));
    },
  );
  return {
    ...{ start, end, currency, currencies: currenciesOf(sales) },
    total: {
      count: countOf(sales),
      ...soldIn(ctx, currency, sales),
      returned: can(ctx, 'ReportFinancial') ? formatMoney(returnedIn(currency, sales)) : undefined,
    },
    channels: channels.sort((a, b) => b.count - a.count || a.name.localeCompare(b.name)),
    best_sellers: await bestSellers(ctx, calendar, currency),
  };
}

export function soldIn(
  ctx: ReadContext,
  currency: string,
  sales: readonly { currency: string; units: number; mills: number }[],
): { units: number; revenue: string | undefined } {
  return {
    units: sumOf(sales, ({ units }) => units),
    revenue: can(ctx, 'ReportFinancial') ? formatMoney(revenueIn(currency, sales)) : undefined,
  };
}

/** Also of channels that have been deleted, whose orders stay. */
async function channelNames(ctx: ReadContext): Promise<Map<string, string>> {
  const connected = await ctx.db
    .selectFrom('channels')
    .select(['id', 'name'])
    .where('account_id', '=', ctx.accountId)
    .execute();
  return new Map([
    ...connected.map(({ id, name }) => [`channel ${id}`, name] as const),
    ...(await metricsChannels(ctx)).map(({ id, name }) => [`metrics ${id}`, name] as const),
  ]);
}

async function bestSellers(
  ctx: ReadContext,
  calendar: Calendar,
  currency: string,
): Promise<SalesReport['best_sellers']> {
  const byProduct = groupBy(await salesByProduct(ctx, calendar), (sale) => sale.product_id ?? 0);
  byProduct.delete(0);
  const best = Array.from(byProduct, ([id, own]) => ({ id, ...soldIn(ctx, currency, own) }))
    .filter(({ units }) => units > 0)
    .sort((a, b) => b.units - a.units || a.id - b.id)
    .slice(0, BEST_SELLERS);
  const products = await productRows(
    ctx,
    best.map(({ id }) => id),
  );
  return best.map(({ id, ...figures }) => {
    const { sku = '', title = '' } = products.get(id) ?? {};
    return { product_id: id, sku, title, ...figures };
  });
}
