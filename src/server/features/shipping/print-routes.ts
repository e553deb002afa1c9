import { z } from 'zod';
import { MAX_BATCH } from '../../../domain/shipping/limits.ts';
import { id, idList, idText } from '../../../domain/wire/scalars.ts';
import { payment, printOptions, shippingLabel } from '../../../domain/wire/shipping.ts';
import { read, requirePermission } from '../../context.ts';
import { actorOf } from '../../http/access.ts';
import { answers, ok, type Routes } from '../../http/routes.ts';
import { orderRow } from '../orders/queries.ts';
import { liveLabels, loadLabels, nextParcelOf } from './labels.ts';
import { filesBehind, printableLabels, printToken } from './printing.ts';
import { loadPayments } from './statement.ts';

const config = { access: { anyOf: ['ShippingView', 'ShippingCreate'] } } as const;

export const printRoutes: Routes = (http, services) => {
  http.get(
    '/api/shipping/:order/labels',
    {
      config,
      schema: {
        summary: "An order's labels, each with a token for its file, and its unsettled payments",
        params: z.object({ order: idText }),
        response: answers({
          labels: z.array(shippingLabel.extend({ token: z.string().nullable() })),
          unsettled: z.array(payment),
          nextParcel: z.int(),
        }),
      },
    },
    (request) =>
      read(services, actorOf(request), async (ctx) => {
        const order = await orderRow(ctx, request.params.order);
        const labels = (await loadLabels(ctx, [order.id])).map((label) => ({
          ...label,
          token: printToken(services, ctx.actor, [label]),
        }));
        const unsettled = await loadPayments(ctx, { orderId: order.id, unsettled: true });
        return ok({ labels, unsettled, nextParcel: await nextParcelOf(ctx, order.id) });
      }),
  );

  http.get(
    '/api/shipping/labels',
    {
      config,
      schema: {
        summary: 'The labels of several orders, less those that were cancelled',
        querystring: z.object({ orders: idList.describe('Order ids joined by commas') }),
        response: answers({ labels: z.array(shippingLabel) }),
      },
    },
    (request) =>
      read(services, actorOf(request), async (ctx) =>
        ok({ labels: await liveLabels(ctx, request.query.orders) }),
      ),
  );

  http.post(
    '/api/shipping/print-links',
    {
      config,
      schema: {
        summary: 'An expiring link to several labels as one PDF. Needs PiiView',
        body: z.strictObject({ labels: z.array(id).min(1).max(MAX_BATCH) }),
        response: answers({ url: z.string() }),
      },
    },
    (request) =>
      read(services, actorOf(request), async (ctx) => {
        requirePermission(ctx, 'PiiView');
        const labels = await printableLabels(ctx, request.body.labels);
        const token = printToken(services, ctx.actor, labels) ?? '';
        return ok({ url: `/ttl-tokens/shipping-labels/${labels[0].id}/${token}` });
      }),
  );

  http.get(
    '/ttl-tokens/shipping-labels/:id/:token',
    {
      config: { access: 'public' },
      schema: {
        summary: 'Labels or customs forms as a PDF. The link lasts 15 minutes',
        params: z.object({ id: idText, token: z.string() }),
        querystring: printOptions,
      },
    },
    async (request, reply) => {
      const files = await filesBehind(services, request.params, request.query.part);
      const { printJob } = await import('./print-job.ts');
      const pdf = await printJob(files, request.query);
      return reply
        .type('application/pdf')
        .headers({
          'cache-control': 'no-store',
          'content-disposition': `inline; filename="${request.query.part}.pdf"`,
          // The app's own policy would forbid the browser's PDF viewer.
          'content-security-policy': "frame-ancestors 'none'",
        })
        .send(pdf);
    },
  );
};
