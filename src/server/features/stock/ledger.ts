import { byId, groupBy, sumOf, unique } from '../../../domain/collections.ts';
import type { StockChange } from '../../../domain/stock/line-position.ts';
import type { Instant } from '../../../domain/time.ts';
import type { MovementKind } from '../../../domain/wire/product.ts';
import { stamp, type WriteContext } from '../../context.ts';
import { inBatches } from '../../db/columns.ts';
import { appendMany } from '../../db/insert-many.ts';
import { refreshListings } from '../listings/targets.ts';
import { refreshPacksUsing } from './packs.ts';
import { markShortOrders } from './shortages.ts';

export interface Movement {
  productId: number;
  kind: MovementKind;
  change: Partial<StockChange>;
  reason: string;
  orderId?: number;
  purchaseOrderId?: number;
  /** When it happened, if not at the context's time. */
  at?: Instant;
}

/**
 * The only way that stock changes. Appends to the ledger, then brings along everything that follows
 * from it: the products' figures, packs that use them, short orders, and listings.
 */
export async function postMovements(
  ctx: WriteContext,
  requested: readonly Movement[],
): Promise<void> {
  const moving = requested.filter(
    ({ kind, change }) => kind === 'count' || Object.values(change).some((delta) => delta !== 0),
  );
  if (moving.length === 0) return;

  const ids = unique(moving.map((movement) => movement.productId));
  const products = byId(
    await inBatches(ids, (batch) =>
      ctx.db
        .selectFrom('products')
        .select(['id', 'quantity', 'counted_at'])
        .where('id', 'in', batch)
        .execute(),
    ),
  );
  const movements = moving.flatMap((movement) =>
    withCountCorrection(
      movement,
      movement.at ?? ctx.at,
      products.get(movement.productId)?.counted_at,
    ),
  );
  await appendToLedger(ctx, movements);

  for (const [id, own] of groupBy(movements, (movement) => movement.productId)) {
    const quantity = await addToFigures(ctx, id, own);
    if (quantity < 0 || (products.get(id)?.quantity ?? 0) < 0) await markShortOrders(ctx, id);
  }
  const packIds = await refreshPacksUsing(ctx, ids);
  await refreshListings(ctx, [...ids, ...packIds]);
}

/**
 * A movement that arrives late, from an offline device or a slow channel, may predate the last
 * count. The counter has then already seen its effect on the shelf, so that part is taken back.
 */
function withCountCorrection(
  movement: Movement,
  at: Instant,
  countedAt: Instant | null | undefined,
): Movement[] {
  const onShelf = (movement.change.onHand ?? 0) - (movement.change.packed ?? 0);
  if (!countedAt || at >= countedAt || onShelf === 0) return [movement];

  const reason = 'Already included in this count';
  return [
    movement,
    { ...movement, kind: 'count', change: { onHand: -onShelf }, reason, at: countedAt },
  ];
}

/** Writes ledger rows alone. The caller answers for the products' figures. */
export async function appendToLedger(
  ctx: WriteContext,
  movements: readonly Movement[],
): Promise<void> {
  const rows = movements.map(
    ({ productId, kind, change, reason, orderId, purchaseOrderId, at }) => ({
      account_id: ctx.accountId,
      product_id: productId,
      kind,
      on_hand_delta: change.onHand ?? 0,
      reserved_delta: change.reserved ?? 0,
      packed_delta: change.packed ?? 0,
      reason,
      order_id: orderId ?? null,
      purchase_order_id: purchaseOrderId ?? null,
      user_id: ctx.actor.userId,
      author: ctx.actor.name,
      at: at ?? ctx.at,
      posted_at: ctx.now,
    }),
  );
  await appendMany(ctx.db, 'stock_movements', rows);
}

async function addToFigures(
  ctx: WriteContext,
  productId: number,
  movements: Movement[],
): Promise<number> {
  const onHand = sumOf(movements, ({ change }) => change.onHand ?? 0);
  const reserved = sumOf(movements, ({ change }) => change.reserved ?? 0);
  const packed = sumOf(movements, ({ change }) => change.packed ?? 0);
  const { quantity } = await ctx.db
    .updateTable('products')
    .set((eb) => ({
      on_hand: eb('on_hand', '+', onHand),
      reserved: eb('reserved', '+', reserved),
      packed: eb('packed', '+', packed),
      quantity: eb('quantity', '+', onHand - reserved),
      ...stamp(ctx),
    }))
    .where('id', '=', productId)
    .returning('quantity')
    .executeTakeFirstOrThrow();
  return quantity;
}
