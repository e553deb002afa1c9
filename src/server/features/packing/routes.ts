import { z } from 'zod';
import { order, orderMetrics } from '../../../domain/wire/order.ts';
import { otherPacker } from '../../../domain/wire/packing.ts';
import { id, idList, orderStatus } from '../../../domain/wire/scalars.ts';
import { read } from '../../context.ts';
import { actorOf, sessionOf } from '../../http/access.ts';
import { requireCsrfToken } from '../../http/csrf.ts';
import { answers, ok, type Routes } from '../../http/routes.ts';
import { loadOrderMetrics } from '../orders/metrics.ts';
import { announceStation, withdrawStation } from './presence.ts';
import { markPrinted, ordersForSlips } from './slips.ts';

export const packingRoutes: Routes = (http, services) => {
  http.get(
    '/api/packing-slips',
    {
      config: { access: 'OrderView' },
      schema: {
        summary: 'Orders to print slips for. markAs also moves them, and needs the CSRF header',
        querystring: z.object({
          orders: idList.describe('Order ids joined by commas'),
          markAs: z
            .string()
            .transform((text) => Number(text.trim() || 0))
            .pipe(z.union([z.literal(0), orderStatus], 'Give a status such as 2, or 0 for none.'))
            .optional(),
        }),
        response: {
          200: z.object({
            success: z.boolean(),
            message: z.string(),
            orders: z.array(order),
            metrics: orderMetrics,
          }),
        },
      },
    },
    async (request) => {
      const { orders: ids, markAs } = request.query;
      const { actor, cookie } = sessionOf(request);
      // It is a GET, so a link on another site could otherwise change orders.
      if (markAs && cookie) requireCsrfToken(request);

      const refusals = markAs ? await markPrinted(services, actor, ids, markAs) : [];
      return read(services, actor, async (ctx) => ({
        success: refusals.length === 0,
        message: refusals.join(' '),
        orders: await ordersForSlips(ctx, ids),
        metrics: await loadOrderMetrics(ctx),
      }));
    },
  );

  http.put(
    '/api/packing-stations',
    {
      config: { access: 'OrderView', automatic: true },
      schema: {
        summary:
          'Say that a packing screen has an order open, or no longer, and learn who else has',
        body: z.strictObject({ station: z.guid(), orderId: id, open: z.boolean().default(true) }),
        response: answers({ others: z.array(otherPacker) }),
      },
    },
    async (request) => {
      const { station, orderId, open } = request.body;
      const actor = actorOf(request);
      const sighting = { userId: sessionOf(request).userId, station, orderId };
      const others = await services.database.transaction((db) => {
        const ctx = { db, actor, accountId: actor.accountId, now: services.clock().toISOString() };
        return open
          ? announceStation(ctx, sighting)
          : withdrawStation(ctx, sighting).then(() => []);
      });
      return ok({ others });
    },
  );
};
