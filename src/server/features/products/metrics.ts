import { ProductStatus } from '../../../domain/products/status.ts';
import type { ProductMetrics } from '../../../domain/wire/product.ts';
import type { ReadContext } from '../../context.ts';

/** The same figures as a device works out with `isSoldOut` and `isLow`. */
export async function countProducts(ctx: ReadContext): Promise<ProductMetrics> {
  const counts = await ctx.db
    .selectFrom('products')
    .select(({ fn }) => {
      const count = fn.countAll<number>();
      const active = count.filterWhere('status', '=', ProductStatus.Active);
      return [
        active.as('active'),
        count.filterWhere('status', '=', ProductStatus.Unlisted).as('unlisted'),
        active.filterWhereRef('quantity', '<=', 'zero_qty').as('zeroQty'),
        count
          .filterWhere('threshold', '>', 0)
          .filterWhereRef('quantity', '<=', 'threshold')
          .as('lowQty'),
      ];
    })
    .where('account_id', '=', ctx.accountId)
    .executeTakeFirstOrThrow();
  const channels = await ctx.db
    .selectFrom('products')
    .innerJoin('listings', 'listings.product_id', 'products.id')
    .select(({ fn }) => [
      'channel_id as id',
      fn.count<number>('products.id').distinct().as('count'),
    ])
    .where('products.account_id', '=', ctx.accountId)
    .where('status', '=', ProductStatus.Active)
    .groupBy('channel_id')
    .orderBy('channel_id')
    .execute();
  return { ...counts, channels };
}
