import { addMs, SECOND_MS } from '../../../domain/time.ts';
import type { OtherPacker } from '../../../domain/wire/packing.ts';
import type { ReadContext } from '../../context.ts';
import { orderRow } from '../orders/queries.ts';

/** Stations call every five seconds, so one may miss three calls on bad Wi-Fi and still be there. */
const GONE_AFTER_MS = 20 * SECOND_MS;

export interface Sighting {
  userId: number;
  station: string;
  orderId: number;
}

/**
 * Records which order a station has open, and says who else has. It lives in the database so that
 * every server sees it, but outside `write`, as no device should pull because of a heartbeat.
 */
export async function announceStation(
  ctx: ReadContext,
  { userId, station, orderId }: Sighting,
): Promise<OtherPacker[]> {
  const { db, accountId, now } = ctx;
  await orderRow(ctx, orderId);

  const sighting = { order_id: orderId, name: ctx.actor.name, seen_at: now };
  await db
    .insertInto('packing_stations')
    .values({ account_id: accountId, user_id: userId, station, ...sighting })
    .onConflict((conflict) =>
      conflict.columns(['account_id', 'user_id', 'station']).doUpdateSet(sighting),
    )
    .execute();
  await db
    .deleteFrom('packing_stations')
    .where('account_id', '=', accountId)
    .where('seen_at', '<', addMs(now, -GONE_AFTER_MS))
    .execute();

  const others = await db
    .selectFrom('packing_stations')
    .select(['user_id', 'name'])
    .distinct()
    .where('account_id', '=', accountId)
    .where('order_id', '=', orderId)
    .where((eb) => eb.not(eb.and({ user_id: userId, station })))
    .orderBy('name')
    .execute();
  return others.map(({ user_id, name }) => ({ name, sameUser: user_id === userId }));
}

/** It names the order, because it may arrive after the station has announced its next one. */
export async function withdrawStation(
  { db, accountId }: ReadContext,
  { userId, station, orderId }: Sighting,
): Promise<void> {
  await db
    .deleteFrom('packing_stations')
    .where((eb) => eb.and({ account_id: accountId, user_id: userId, station, order_id: orderId }))
    .execute();
}
