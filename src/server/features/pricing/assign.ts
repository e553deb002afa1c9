import type { Updateable } from 'kysely';
import { batchesOf, groupBy, unique } from '../../../domain/collections.ts';
import { CalculationType } from '../../../domain/pricing/calculation-type.ts';
import { invalidField } from '../../../domain/refusal.ts';
import type { Assignment } from '../../../domain/wire/calculation.ts';
import type { Task } from '../../../domain/wire/task.ts';
import { ownedBy, requirePermission, stamp, type WriteContext } from '../../context.ts';
import { fromJson, inBatches } from '../../db/columns.ts';
import type { Tables } from '../../db/tables.ts';
import { audit } from '../audit/record.ts';
import { loadChannels } from '../channels/queries.ts';
import { refreshListings } from '../listings/targets.ts';
import { saveTask } from '../tasks/commands.ts';
import { loadCalculations, requireCalculator } from './queries.ts';
import { queueReprice } from './reprice.ts';

const IDS_PER_UPDATE = 500;

/** Gives many products their calculators at once. The prices follow in a job. */
export async function assignCalculators(
  ctx: WriteContext,
  assignment: Assignment,
): Promise<Task | undefined> {
  const { cost_calc_id, base_calc_id, listing } = assignment;
  const productIds = unique(assignment.product_ids);
  await requireAllowed(ctx, assignment);
  const found = await inBatches(productIds, (ids) =>
    ctx.db.selectFrom('products').select('account_id').where('id', 'in', ids).execute(),
  );
  if (ownedBy(ctx, found).length < productIds.length) {
    throw invalidField('product_ids', 'One of these products does not exist.');
  }

  const calculations = await loadCalculations(ctx);
  const toBasePrice =
    listing?.calculation_id === null &&
    !calculations.some(({ channels }) => channels.includes(listing.channel));
  let prices = 0;
  for (const ids of batchesOf(productIds, IDS_PER_UPDATE)) {
    await setOnProducts(ctx, ids, { cost_calc_id, base_calc_id });
    if (listing) prices += await setOnListings(ctx, ids, listing, toBasePrice);
  }

  const summary = Object.entries({
    Cost: cost_calc_id,
    Base: base_calc_id,
    Listing: listing?.calculation_id,
  })
    .filter(([, chosen]) => chosen !== undefined)
    .map(
      ([stage, chosen]) =>
        `${stage} calculator: ${calculations.find(({ id }) => id === chosen)?.name ?? 'none'}`,
    )
    .join('; ');
  await audit(ctx, { area: 'prices', subject: `Products: ${productIds.length}`, summary });
  const task = await queueReprice(ctx);
  if (!task || prices === 0) return task;
  await saveTask(ctx, task.id, { counts: { prices } });
  return { ...task, counts: { prices } };
}

/**
 * With `toBasePrice`, a listing that loses its calculator also loses the price that it gave, which
 * no reprice would replace. Returns how many prices that changed.
 */
async function setOnListings(
  ctx: WriteContext,
  productIds: readonly number[],
  { channel, calculation_id }: NonNullable<Assignment['listing']>,
  toBasePrice: boolean,
): Promise<number> {
  const candidates = await ctx.db
    .selectFrom('listings')
    .innerJoin('products', 'products.id', 'product_id')
    .select(['listings.id', 'channel_id', 'calculation_id', 'listings.price'])
    .select(['products.id as productId', 'products.price as basePrice'])
    .where('product_id', 'in', productIds)
    .execute();
  const listings = candidates.filter(({ channel_id }) => channel_id === channel);
  const update = (
    rows: typeof listings,
    changes: Updateable<Tables['listings']>,
  ): Promise<unknown> =>
    inBatches(
      rows.map(({ id }) => id),
      (ids) => ctx.db.updateTable('listings').set(changes).where('id', 'in', ids).execute(),
    );
  if (!toBasePrice) {
    await update(listings, { calculation_id, manual_price: 0 });
    return 0;
  }

  const freed = listings.filter((each) => each.calculation_id !== null);
  await update(freed, { calculation_id, price: null, price_error: null, updated_at: ctx.now });
  await refreshListings(
    ctx,
    freed.map(({ productId }) => productId),
  );
  return freed.filter(({ price, basePrice }) => price !== null && price !== basePrice).length;
}

/** Notes when each was chosen, so that an older choice from an offline device does not override it. */
async function setOnProducts(
  ctx: WriteContext,
  ids: readonly number[],
  chosen: Pick<Assignment, 'cost_calc_id' | 'base_calc_id'>,
): Promise<void> {
  const times = Object.fromEntries(
    Object.entries<number | null | undefined>(chosen).flatMap(([field, id]) =>
      id === undefined ? [] : [[field, ctx.at]],
    ),
  );
  const rows = await ctx.db
    .selectFrom('products')
    .select(['id', 'field_times'])
    .where('id', 'in', ids)
    .execute();
  for (const [before, alike] of groupBy(rows, (row) => row.field_times)) {
    const field_times = JSON.stringify({ ...fromJson<object>(before), ...times });
    await ctx.db
      .updateTable('products')
      .set({ ...chosen, field_times, ...stamp(ctx) })
      .where(
        'id',
        'in',
        alike.map(({ id }) => id),
      )
      .execute();
  }
}

async function requireAllowed(
  ctx: WriteContext,
  { cost_calc_id, base_calc_id, listing }: Assignment,
): Promise<void> {
  if (cost_calc_id === undefined && base_calc_id === undefined && !listing) {
    throw invalidField('body', 'Give cost_calc_id, base_calc_id or listing.');
  }
  if (cost_calc_id !== undefined) requirePermission(ctx, 'CostEdit');
  if (base_calc_id !== undefined || listing) requirePermission(ctx, 'PriceEdit');
  if (listing) requirePermission(ctx, 'ListingEdit');

  await requireCalculator(ctx, 'cost_calc_id', cost_calc_id, CalculationType.Cost);
  await requireCalculator(ctx, 'base_calc_id', base_calc_id, CalculationType.Base);
  await requireCalculator(
    ctx,
    'listing.calculation_id',
    listing?.calculation_id,
    CalculationType.Listing,
  );
  if (listing && (await loadChannels(ctx, [listing.channel])).length === 0) {
    throw invalidField('listing.channel', 'That channel does not exist.');
  }
}
