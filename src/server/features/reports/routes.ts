import { z } from 'zod';
import { purchaseOrder } from '../../../domain/wire/purchasing.ts';
import * as wire from '../../../domain/wire/report.ts';
import { read, write } from '../../context.ts';
import { actorOf } from '../../http/access.ts';
import { answers, ok, type Routes } from '../../http/routes.ts';
import { loadPurchaseOrders } from '../purchasing/queries.ts';
import { periodFor } from './period.ts';
import { draftOrders } from './reorder.ts';

const READS = [
  {
    name: 'orderChart',
    path: '/api/charts/order-count-value',
    access: 'ChartView',
    summary: 'Orders and their value for each day. The value needs ChartValue',
  },
  {
    name: 'lineChart',
    path: '/api/charts/order-line-quantity',
    access: 'ChartView',
    summary: "An order's average lines and units for each day",
  },
  {
    name: 'salesReport',
    path: '/api/reports/sales',
    access: 'ReportView',
    summary: 'Sales by channel and day, and the best sellers',
  },
  {
    name: 'tagReport',
    path: '/api/reports/product-tags',
    access: 'ReportView',
    summary: 'Sales, margin and stock for each tag, with the tags below it',
  },
  {
    name: 'velocityReport',
    path: '/api/reports/velocity',
    access: 'ReportView',
    summary: 'Units a day for each product that has sold',
  },
  {
    name: 'reorderReport',
    path: '/api/reports/reorder',
    access: 'ReportView',
    summary: 'What to order, with the figures behind each suggestion',
  },
] as const;

export const reportRoutes: Routes = (http, services) => {
  for (const { name, path, access, summary } of READS) {
    const querystring = name === 'reorderReport' ? wire.reorderQuery : wire.rangeQuery;
    const response = answers(wire[name].shape);
    http.get(
      path,
      {
        config: { access, automatic: access === 'ChartView' },
        schema: { summary, querystring, response },
      },
      async (request, reply) => {
        const actor = actorOf(request);
        const period = await read(services, actor, (ctx) => periodFor(ctx, request.query));
        const json = await services.heavyReads.run(name, actor, { ...request.query, ...period });
        return reply.type('application/json; charset=utf-8').send(json as never);
      },
    );
  }

  http.post(
    '/api/reports/reorder',
    {
      config: { access: 'PurchaseCreate' },
      schema: {
        summary: 'Put products on draft purchase orders, one for each vendor',
        body: z.strictObject({ lines: wire.reorderLines }),
        response: answers({ purchaseOrders: z.array(purchaseOrder) }),
      },
    },
    (request) =>
      write(services, actorOf(request), async (ctx) => {
        const ids = await draftOrders(ctx, request.body.lines);
        return ok({ purchaseOrders: await loadPurchaseOrders(ctx, ids) });
      }),
  );
};
