import { sumOf } from '../../../domain/collections.ts';
import {
  CALCULATION_TYPE_NAMES,
  type CalculationType,
} from '../../../domain/pricing/calculation-type.ts';
import { invalidField, notFound } from '../../../domain/refusal.ts';
import type { Calculation, CountedCalculation } from '../../../domain/wire/calculation.ts';
import type { ReadContext } from '../../context.ts';
import { fromJson } from '../../db/columns.ts';

export async function loadCalculations(ctx: ReadContext): Promise<Calculation[]> {
  const rows = await ctx.db
    .selectFrom('calculations')
    .select(['id', 'version', 'name', 'description', 'formula', 'type', 'channels'])
    .select(['created_at', 'updated_at'])
    .where('account_id', '=', ctx.accountId)
    .orderBy('id')
    .execute();
  return rows.map((row) => ({ ...row, channels: fromJson<number[]>(row.channels) }));
}

export async function loadCalculation(ctx: ReadContext, id: number): Promise<Calculation> {
  const found = (await loadCalculations(ctx)).find((calculation) => calculation.id === id);
  if (!found) throw notFound('calculator');
  return found;
}

/** Refuses `field` unless it names a calculator of this type, or none. */
export async function requireCalculator(
  ctx: ReadContext,
  field: string,
  id: number | null | undefined,
  type: CalculationType,
): Promise<void> {
  if (id === null || id === undefined) return;
  const found = (await loadCalculations(ctx)).find((calculation) => calculation.id === id);
  if (!found) throw invalidField(field, 'That calculator does not exist.');
  if (found.type === type) return;
  const wanted = CALCULATION_TYPE_NAMES[type].toLowerCase();
  throw invalidField(field, `${found.name} is not a ${wanted} calculator.`);
}

/** `listingUsage` includes the listings that it prices as their channel's default. */
export async function withUsage(
  ctx: ReadContext,
  calculation: Calculation,
): Promise<CountedCalculation> {
  const { id, channels } = calculation;
  const products = ctx.db.selectFrom('products').select((eb) => eb.fn.countAll<number>().as('n'));
  const listings = ctx.db.selectFrom('listings').select((eb) => eb.fn.countAll<number>().as('n'));
  const followers = listings
    .where('channel_id', 'in', channels)
    .where('product_id', 'is not', null)
    .where('calculation_id', 'is', null)
    .where('manual_price', '=', 0);
  const count = async (query: { execute: () => Promise<{ n: number }[]> }): Promise<number> =>
    sumOf(await query.execute(), ({ n }) => n);

  const costUsage = await count(products.where('cost_calc_id', '=', id));
  const baseUsage = await count(products.where('base_calc_id', '=', id));
  const listingUsage =
    (await count(listings.where('calculation_id', '=', id))) +
    (channels.length > 0 ? await count(followers) : 0);
  return {
    ...calculation,
    costUsage,
    baseUsage,
    listingUsage,
    usage: costUsage + baseUsage + listingUsage,
  };
}
