import { batchesOf, groupBy, unique } from '../../../domain/collections.ts';
import { CalculationType } from '../../../domain/pricing/calculation-type.ts';
import { invalidField } from '../../../domain/refusal.ts';
import type { Assignment } from '../../../domain/wire/calculation.ts';
import type { Task } from '../../../domain/wire/task.ts';
import { ownedBy, requirePermission, stamp, type WriteContext } from '../../context.ts';
import { fromJson, inBatches } from '../../db/columns.ts';
import { audit } from '../audit/record.ts';
import { loadChannels } from '../channels/queries.ts';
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

  for (const ids of batchesOf(productIds, IDS_PER_UPDATE)) {
    await setOnProducts(ctx, ids, { cost_calc_id, base_calc_id });
    if (!listing) continue;
    const candidates = await ctx.db
      .selectFrom('listings')
      .select(['id', 'channel_id'])
      .where('product_id', 'in', ids)
      .execute();
    await inBatches(
      candidates.filter(({ channel_id }) => channel_id === listing.channel).map(({ id }) => id),
      (listingIds) =>
        ctx.db
          .updateTable('listings')
          .set({ calculation_id: listing.calculation_id, manual_price: 0 })
          .where('id', 'in', listingIds)
          .execute(),
    );
  }

  const calculations = await loadCalculations(ctx);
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
  return queueReprice(ctx);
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
