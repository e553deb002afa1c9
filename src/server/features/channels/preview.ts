import type { Expression, ExpressionBuilder, SqlBool } from 'kysely';
import { formatOptionalMoney } from '../../../domain/money.ts';
import type { PushPreview } from '../../../domain/wire/channel.ts';
import { can, type ReadContext } from '../../context.ts';
import type { Tables } from '../../db/tables.ts';

type Listings = ExpressionBuilder<Tables, 'listings'>;
export type Which = (eb: Listings) => Expression<SqlBool>;

export const isDue: Which = (eb) => eb('push_version', 'is not', null);

/** The channel was last seen to hold something else than it was sent, and nothing is on its way. */
export const hasDrifted: Which = (eb) =>
  eb.and([
    eb('product_id', 'is not', null),
    eb('push_version', 'is', null),
    eb('ticket', 'is', null),
    eb('error', 'is', null),
    eb('unmanaged', 'is', null),
    eb('disable_push', '=', 0),
    eb('fulfillment', '=', 'seller'),
    eb('remote_quantity', '!=', eb.ref('target_quantity')).or(
      'remote_price',
      '!=',
      eb.ref('target_price'),
    ),
  ]);

/** What sending these listings would change on the channel, the greatest falls first. */
export async function previewOf(
  ctx: ReadContext,
  channelId: number,
  which: Which,
  exampleCount: number,
): Promise<PushPreview> {
  const listings = ctx.db.selectFrom('listings').where('channel_id', '=', channelId).where(which);
  const counts = await listings
    .select((eb) => {
      const all = eb.fn.countAll<number>();
      const shown = eb.fn.coalesce('remote_quantity', eb.lit(-1));
      const repriced = eb('target_price', '!=', eb.ref('remote_price')).or(
        eb('price_due', '=', 1).and('remote_price', 'is', null),
      );
      return [
        all.as('total'),
        all.filterWhere('target_quantity', '=', 0).filterWhere(shown, '!=', 0).as('zeroed'),
        all
          .filterWhere('target_quantity', '>', 0)
          .filterWhere('target_quantity', '<', shown)
          .as('lowered'),
        all
          .filterWhere('target_quantity', '>', 0)
          .filterWhere('target_quantity', '>', shown)
          .as('raised'),
        all.filterWhere(repriced).as('repriced'),
      ];
    })
    .executeTakeFirstOrThrow();
  const rows = await listings
    .select([
      'id',
      'sku',
      'title',
      'remote_quantity',
      'target_quantity',
      'remote_price',
      'target_price',
    ])
    .orderBy((eb) =>
      eb(
        eb.fn.coalesce('target_quantity', eb.lit(0)),
        '-',
        eb.fn.coalesce('remote_quantity', eb.lit(0)),
      ),
    )
    .orderBy('id')
    .limit(exampleCount)
    .execute();

  const examples = rows.map((row) => ({
    id: row.id,
    sku: row.sku,
    title: row.title,
    quantity: { from: row.remote_quantity, to: row.target_quantity },
    price: can(ctx, 'PriceView')
      ? { from: formatOptionalMoney(row.remote_price), to: formatOptionalMoney(row.target_price) }
      : undefined,
  }));
  return { ...counts, examples };
}
