import { FlagType, SEARCH_TYPES, type SearchType } from '../../../domain/orders/flags.ts';
import { invalidField, notFound, Refusal } from '../../../domain/refusal.ts';
import type { FlagSearch, NewFlag, RecipientFlag } from '../../../domain/wire/recipient.ts';
import { requirePermission, stamp, type WriteContext } from '../../context.ts';
import { holdFlaggedOrders } from '../orders/holds.ts';
import { hashesOf, orderRow, type OrderRow } from '../orders/queries.ts';
import { recordEvent, saveOrder } from '../orders/transition.ts';
import { recordDeletion } from '../sync/tombstones.ts';
import { loadFlag } from './queries.ts';

type Search = Pick<FlagSearch, 'type' | 'hash'>;

function requireFlagRights(ctx: WriteContext): void {
  requirePermission(ctx, 'OrderView');
  requirePermission(ctx, 'PiiView');
}

/** Flags an order's buyer, with a new flag or an existing one. `addHashes` are the searches it gained. */
export async function flagBuyer(
  ctx: WriteContext,
  input: NewFlag,
): Promise<{ flag: RecipientFlag; addHashes: Search[] }> {
  requireFlagRights(ctx);
  const order = await orderRow(ctx, input.order_id);
  const wanted = searchesOf(order, input.searches ?? SEARCH_TYPES);

  const before = await loadFlag(ctx, input.flag_id ?? (await insertFlag(ctx, order)));
  const addHashes = wanted.filter(({ hash }) => !before.searches.some((old) => old.hash === hash));
  for (const search of addHashes) {
    await ctx.db
      .insertInto('recipient_searches')
      .values({ ...search, account_id: ctx.accountId, flag_id: before.id, created_at: ctx.now })
      .execute();
  }
  const { name, type, note } = input;
  await ctx.db
    .updateTable('recipient_flags')
    .set({ ...(name && { name }), type, note, ...stamp(ctx) })
    .where('id', '=', before.id)
    .execute();
  await recordEvent(ctx, await saveOrder(ctx, order.id), 'Flagged the customer');

  const flag = await loadFlag(ctx, before.id);
  if (flag.type === FlagType.Danger) await holdFlaggedOrders(ctx, flag);
  return { flag, addHashes };
}

function searchesOf(order: OrderRow, types: readonly SearchType[]): Search[] {
  const hashes = hashesOf(order);
  const searches = SEARCH_TYPES.filter((type) => types.includes(type)).flatMap((type) =>
    hashes.filter((own) => own.type === type).map(({ hash }) => ({ type, hash })),
  );
  if (searches.length > 0) return searches;
  throw invalidField('searches', `The order has no ${types.join(' or ')} to match its buyer by.`);
}

async function insertFlag(ctx: WriteContext, order: OrderRow): Promise<number> {
  const { id } = await ctx.db
    .insertInto('recipient_flags')
    .values({
      account_id: ctx.accountId,
      // Not the buyer's own name, because a flag outlives the buyer's data.
      name: `Buyer of order ${order.number}`,
      type: FlagType.Warning,
      note: '',
      created_at: ctx.now,
      ...stamp(ctx),
    })
    .returning('id')
    .executeTakeFirstOrThrow();
  return id;
}

/** Orders that the flag has put in Check stay there until somebody releases them. */
export async function deleteFlag(ctx: WriteContext, id: number): Promise<void> {
  requireFlagRights(ctx);
  await loadFlag(ctx, id);
  await ctx.db.deleteFrom('recipient_flags').where('id', '=', id).execute();
  await recordDeletion(ctx, 'flags', id);
}

export async function deleteSearch(
  ctx: WriteContext,
  flagId: number,
  searchId: number,
): Promise<void> {
  requireFlagRights(ctx);
  const { searches } = await loadFlag(ctx, flagId);
  if (!searches.some(({ id }) => id === searchId)) throw notFound('search');
  if (searches.length === 1)
    throw new Refusal(
      'in_use',
      'Without this search the flag would match nobody. Delete the flag.',
    );
  await ctx.db.deleteFrom('recipient_searches').where('id', '=', searchId).execute();
  await ctx.db.updateTable('recipient_flags').set(stamp(ctx)).where('id', '=', flagId).execute();
}
