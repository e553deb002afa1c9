import { z } from 'zod';
import { id, idText } from '../../../domain/wire/scalars.ts';
import * as wire from '../../../domain/wire/shipping.ts';
import { read } from '../../context.ts';
import { actorOf } from '../../http/access.ts';
import { answers, ok, type Routes } from '../../http/routes.ts';
import { draftParcel } from './parcel.ts';
import { printToken } from './printing.ts';
import { buyLabel, cancelLabel } from './purchase.ts';
import { rateOrder } from './quotes.ts';
import { BUYS_LABELS, orderParams } from './route-parts.ts';

export const labelRoutes: Routes = (http, services) => {
  http.get(
    '/api/shipping/:order/parcel',
    {
      config: BUYS_LABELS,
      schema: {
        summary: "An order's weight and customs items, worked out from its products",
        params: orderParams,
        response: answers({ parcel: wire.parcelDraft }),
      },
    },
    (request) =>
      read(services, actorOf(request), async (ctx) =>
        ok({ parcel: await draftParcel(ctx, request.params.order) }),
      ),
  );

  http.post(
    '/api/shipping/:order/rates',
    {
      config: BUYS_LABELS,
      schema: {
        summary: 'The prices of a parcel for this order',
        params: orderParams,
        body: wire.rateRequest,
        response: answers(wire.rating.shape),
      },
    },
    async (request) =>
      ok(await rateOrder(services, actorOf(request), request.params.order, request.body)),
  );

  http.post(
    '/api/shipping/:order/purchase',
    {
      config: BUYS_LABELS,
      schema: {
        summary: 'Buy the label of a rate. Sent again, it gives the same label',
        params: orderParams,
        body: z.strictObject({
          rateId: z.guid(),
          parcel: id.default(1).describe('2 for a second label, and so on'),
        }),
        response: answers({
          label: wire.shippingLabel,
          token: z.string().nullable(),
          isSample: z.boolean(),
          hasCustoms: z.boolean(),
          transactionId: id,
        }),
      },
    },
    async (request) => {
      const actor = actorOf(request);
      const wish = { orderId: request.params.order, ...request.body };
      const label = await buyLabel(services, actor, wish);
      const { isSample, hasCustoms, transactionId } = label;
      const token = printToken(services, actor, [label]);
      return ok({ label, token, isSample, hasCustoms, transactionId });
    },
  );

  http.delete(
    '/api/shipping/:order/purchase/:label',
    {
      config: BUYS_LABELS,
      schema: {
        summary: 'Cancel a label, and ask for its refund',
        params: orderParams.extend({ label: idText }),
        response: answers({}),
      },
    },
    async (request) => {
      const { order: orderId, label: labelId } = request.params;
      await cancelLabel(services, actorOf(request), { orderId, labelId });
      return ok({}, 'The label is cancelled. Its refund is pending.');
    },
  );
};
