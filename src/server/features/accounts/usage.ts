import { TZDate } from '@date-fns/tz';
import type { MonthOfUsage } from '../../../domain/wire/account.ts';
import type { ReadContext } from '../../context.ts';
import { postageSpent } from '../shipping/statement.ts';
import { loadConfig } from './config.ts';

const MONTHS = 12;

/** This month and the eleven before it, as months of the account's time zone. */
export async function monthlyUsage(ctx: ReadContext): Promise<MonthOfUsage[]> {
  const { timezone } = await loadConfig(ctx);
  const today = new TZDate(ctx.now, timezone);
  const monthStart = (monthsAgo: number): TZDate =>
    new TZDate(today.getFullYear(), today.getMonth() - monthsAgo, 1, timezone);
  const utc = (date: TZDate): string => new Date(date.getTime()).toISOString();
  const months = Array.from({ length: MONTHS }, (_, ago) => ({
    start: monthStart(ago),
    end: monthStart(ago - 1),
  }));

  /** One pass over the table, with a count for each month. */
  async function countByMonth(
    table: 'orders' | 'products',
    column: 'created_at' | 'shipped_at',
  ): Promise<number[]> {
    const row = await ctx.db
      .selectFrom(table)
      .select((eb) =>
        months.map(({ start, end }, ago) =>
          eb.fn
            .countAll<number>()
            .filterWhere(column, '>=', utc(start))
            .filterWhere(column, '<', utc(end))
            .as(`ago${ago}`),
        ),
      )
      .where('account_id', '=', ctx.accountId)
      .executeTakeFirstOrThrow();
    return Object.values(row);
  }

  const orders = await countByMonth('orders', 'created_at');
  const shipped = await countByMonth('orders', 'shipped_at');
  const added = await countByMonth('products', 'created_at');
  const postage: string[] = [];
  for (const { start, end } of months) postage.push(await postageSpent(ctx, utc(start), utc(end)));
  return months.map(({ start }, ago) => ({
    month: start.toISOString().slice(0, 7),
    orders: orders[ago] ?? 0,
    shipped: shipped[ago] ?? 0,
    products_added: added[ago] ?? 0,
    postage: postage[ago] ?? '0.00',
  }));
}
