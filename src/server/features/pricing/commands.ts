import { unique } from '../../../domain/collections.ts';
import { CalculationType } from '../../../domain/pricing/calculation-type.ts';
import { formulaProblem } from '../../../domain/pricing/pricer.ts';
import { invalidField } from '../../../domain/refusal.ts';
import type {
  Calculation,
  CalculationChanges,
  NewCalculation,
} from '../../../domain/wire/calculation.ts';
import type { Task } from '../../../domain/wire/task.ts';
import { requirePermission, stamp, type WriteContext } from '../../context.ts';
import { audit, fromTo } from '../audit/record.ts';
import { touchProducts } from '../listings/targets.ts';
import { recordDeletion } from '../sync/tombstones.ts';
import { loadCalculation, loadCalculations, withUsage } from './queries.ts';
import { queueReprice } from './reprice.ts';

interface Saved {
  id: number;
  /** The reprice that the change has started, if it needs one. */
  task: Task | undefined;
}

export async function createCalculation(ctx: WriteContext, given: NewCalculation): Promise<Saved> {
  requirePermission(ctx, 'CalculatorCreate');
  const { name, formula, description = '', type = CalculationType.Base, channels = [] } = given;
  requireSound({ formula, type, channels });
  const { id } = await ctx.db
    .insertInto('calculations')
    .values({
      account_id: ctx.accountId,
      name,
      description,
      formula,
      type,
      channels: '[]',
      created_at: ctx.now,
      ...stamp(ctx),
    })
    .returning('id')
    .executeTakeFirstOrThrow();
  await audit(ctx, { area: 'prices', subject: name, summary: `Calculator created: ${formula}` });
  const isDefault = await setChannels(ctx, { id, name, channels: [] }, channels);
  return { id, task: isDefault ? await queueReprice(ctx) : undefined };
}

export async function updateCalculation(
  ctx: WriteContext,
  id: number,
  changes: CalculationChanges,
): Promise<Saved> {
  requirePermission(ctx, 'CalculatorEdit');
  const was = await loadCalculation(ctx, id);
  const now = { ...was, ...changes };
  requireSound(now);
  if (now.type !== was.type && (await withUsage(ctx, was)).usage > 0) {
    throw invalidField('type', `${was.name} is in use, so its type cannot change.`);
  }

  const { name, description, formula, type } = now;
  await ctx.db
    .updateTable('calculations')
    .set({ name, description, formula, type, ...stamp(ctx) })
    .where('id', '=', id)
    .execute();
  const notes = (
    [
      ['name', 'Name'],
      ['formula', 'Formula'],
      ['type', 'Type'],
    ] as const
  )
    .filter(([field]) => was[field] !== now[field])
    .map(([field, label]) => ({
      area: 'prices' as const,
      subject: name,
      summary: fromTo(label, was[field], now[field]),
    }));
  await audit(ctx, ...notes);

  const channelsChanged = await setChannels(ctx, { ...was, name }, now.channels);
  const reprices = channelsChanged || formula !== was.formula;
  return { id, task: reprices ? await queueReprice(ctx) : undefined };
}

/** No price moves: whatever it priced keeps its last amount, as if that had been typed in. */
export async function deleteCalculation(ctx: WriteContext, id: number): Promise<void> {
  requirePermission(ctx, 'CalculatorDelete');
  const { name, formula, channels } = await loadCalculation(ctx, id);

  const products = ctx.db.updateTable('products').set(stamp(ctx));
  await products
    .set({ cost_calc_id: null, cost_error: null })
    .where('cost_calc_id', '=', id)
    .execute();
  await products
    .set({ base_calc_id: null, price_error: null })
    .where('base_calc_id', '=', id)
    .execute();

  // Marked as priced by hand, or their channel's default would take them over.
  const listings = ctx.db
    .updateTable('listings')
    .set({ price_error: null })
    .returning('product_id');
  const own = await listings
    .set({ calculation_id: null, manual_price: 1 })
    .where('calculation_id', '=', id)
    .execute();
  const failing = listings
    .where('channel_id', 'in', channels)
    .where('calculation_id', 'is', null)
    .where('price_error', 'is not', null);
  const followers = channels.length > 0 ? await failing.execute() : [];
  await touchProducts(
    ctx,
    [...own, ...followers].map(({ product_id }) => product_id),
  );

  await ctx.db.deleteFrom('calculations').where('id', '=', id).execute();
  await recordDeletion(ctx, 'calculations', id);
  await audit(ctx, { area: 'prices', subject: name, summary: `Calculator deleted: ${formula}` });
}

function requireSound({
  formula,
  type,
  channels,
}: Pick<Calculation, 'formula' | 'type' | 'channels'>): void {
  const problem = formulaProblem(formula, type);
  if (problem !== undefined) throw invalidField('formula', problem);
  if (channels.length > 0 && type !== CalculationType.Listing) {
    throw invalidField('channels', "Only a listing calculator can be a channel's default.");
  }
}

/** A channel has one default, so it is taken from any other calculator. Says whether anything changed. */
async function setChannels(
  ctx: WriteContext,
  was: Pick<Calculation, 'id' | 'name' | 'channels'>,
  wanted: readonly number[],
): Promise<boolean> {
  const channels = unique(wanted).sort((a, b) => a - b);
  if (channels.join() === was.channels.join()) return false;
  requirePermission(ctx, 'PriceEdit');
  const known = await ctx.db
    .selectFrom('channels')
    .select(['id', 'name'])
    .where('account_id', '=', ctx.accountId)
    .execute();
  if (!channels.every((wantedId) => known.some(({ id }) => id === wantedId))) {
    throw invalidField('channels', 'That channel does not exist.');
  }

  for (const other of await loadCalculations(ctx)) {
    const kept =
      other.id === was.id ? channels : other.channels.filter((id) => !channels.includes(id));
    if (kept.join() === other.channels.join()) continue;
    await ctx.db
      .updateTable('calculations')
      .set({ channels: JSON.stringify(kept), ...stamp(ctx) })
      .where('id', '=', other.id)
      .execute();
  }

  const namesOf = (ids: readonly number[]): string =>
    known
      .filter(({ id }) => ids.includes(id))
      .map(({ name }) => name)
      .join(', ');
  const summary = fromTo('Default for', namesOf(was.channels), namesOf(channels));
  await audit(ctx, { area: 'prices', subject: was.name, summary });
  return true;
}
