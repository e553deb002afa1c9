import type { Instant } from '../../../domain/time.ts';
import type { StockMovement } from '../../../domain/wire/product.ts';
import type { ReadContext } from '../../context.ts';
import type { Row } from '../../db/tables.ts';
import { productRow } from '../products/queries.ts';

/** Leaves out the rows that only move units between the shelf and a packed box. */
export async function loadMovements(
  ctx: ReadContext,
  productId: number,
  page: { before: number | undefined; size: number },
): Promise<StockMovement[]> {
  await productRow(ctx, productId);
  return ctx.db
    .selectFrom('stock_movements')
    .select([
      'id',
      'at',
      'kind',
      'on_hand_delta',
      'reserved_delta',
      'reason',
      'author',
      'order_id',
      'purchase_order_id',
    ])
    .where('product_id', '=', productId)
    .where('id', '<', page.before ?? Number.MAX_SAFE_INTEGER)
    .where((eb) =>
      eb.or([
        eb('on_hand_delta', '!=', 0),
        eb('reserved_delta', '!=', 0),
        eb('kind', '=', 'count'),
      ]),
    )
    .orderBy('id', 'desc')
    .limit(page.size)
    .execute();
}

/** Whether a count, or an import that has not been undone, has said since then what the stock is. */
export async function isRestatedSince(
  { db }: ReadContext,
  { id, counted_at }: Row<'products'>,
  since: Instant,
): Promise<boolean> {
  if (counted_at !== null && counted_at > since) return true;
  const { change } = await db
    .selectFrom('stock_movements')
    .select(db.fn.sum<number | null>('on_hand_delta').as('change'))
    .where('product_id', '=', id)
    .where('kind', '=', 'count')
    .where('at', '>', since)
    .executeTakeFirstOrThrow();
  return (change ?? 0) !== 0;
}
