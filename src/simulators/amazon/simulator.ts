import type { FastifyInstance, FastifyRequest } from 'fastify';
import { z } from 'zod';
import { addMs, MINUTE_MS } from '../../domain/time.ts';
import { randomToken } from '../../server/secrets.ts';
import type { ShopOrder } from '../shop.ts';
import { formOf, jsonOf, refusal, Simulator } from '../simulator.ts';
import { TokenIssuer } from '../token-issuer.ts';
import { AmazonListings, MARKETPLACE_ID } from './listings.ts';
import { orderOf } from './orders.ts';
import { PRODUCT_TYPE, productTypeSchema, PROPERTY_GROUPS } from './product-type.ts';

const DOWNLOADS = 'https://reports.amazon.example';
const SEARCHES = { everyMs: 1000 / 0.0056, burst: 20 };

const named = z.object({ id: z.string() });
const search = z.object({
  identifiersType: z.literal('SKU'),
  identifiers: z
    .string()
    .transform((list) => list.split(','))
    .pipe(z.array(z.string()).max(20)),
  pageSize: z.coerce.number().max(20).default(10),
});
const shipment = z.object({
  packageDetail: z
    .object({
      packageReferenceId: z.string().regex(/^[1-9]\d*$/),
      carrierCode: z.string(),
      carrierName: z.string().optional(),
      trackingNumber: z.string(),
      shipDate: z.string(),
      orderItems: z.array(z.object({ orderItemId: z.string(), quantity: z.int().min(1) })),
    })
    .refine(
      ({ carrierCode, carrierName }) => carrierCode !== 'Other' || carrierName,
      'carrierName is required.',
    ),
});

export class AmazonSimulator extends Simulator {
  readonly type = 'amazon';
  readonly origins = [
    'https://sellingpartnerapi-na.amazon.com',
    'https://api.amazon.com',
    DOWNLOADS,
  ];
  readonly settings = {
    merchantId: 'A1SIMULATED',
    lwaClientId: 'amzn1.simulated',
    lwaClientSecret: randomToken(),
    lwaRefreshToken: randomToken(),
  };
  readonly listings = new AmazonListings(this.shop);

  readonly #tokens = new TokenIssuer(this.clock, 3600);
  /** Each report is made when it is asked for, and is ready at the second look. */
  readonly #reports: { content: Buffer; looks: number }[] = [];
  #searchesFullAtMs = 0;

  override expireTokens(): void {
    this.#tokens.expireAll();
  }

  protected failureBody(status: number, message: string): object {
    return { errors: [{ code: status === 429 ? 'QuotaExceeded' : 'InvalidInput', message }] };
  }

  protected addRoutes(http: FastifyInstance): void {
    http.addHook('preHandler', ({ url, headers }, _reply, done) => {
      const isOpen = url.startsWith('/auth/') || url.startsWith('/download/');
      done(
        isOpen || this.#tokens.accepts(headers['x-amz-access-token'])
          ? undefined
          : refusal(403, 'The access token you provided has expired.'),
      );
    });
    http.post('/auth/o2/token', (request) => {
      const { client_secret, refresh_token } = formOf(request);
      if (
        client_secret !== this.settings.lwaClientSecret ||
        refresh_token !== this.settings.lwaRefreshToken
      )
        throw refusal(400, 'invalid_grant');
      return this.#tokens.issue();
    });
    http.get('/sellers/v1/marketplaceParticipations', () => {
      const marketplace = {
        id: MARKETPLACE_ID,
        name: 'Amazon.com',
        countryCode: 'US',
        defaultCurrencyCode: 'USD',
        defaultLanguageCode: 'en_US',
        domainName: 'www.amazon.com',
      };
      return {
        payload: [
          {
            marketplace,
            participation: { isParticipating: true, hasSuspendedListings: false },
            storeName: this.name,
          },
        ],
      };
    });
    this.#addListingRoutes(http);
    this.#addReportRoutes(http);
    this.#addOrderRoutes(http);
  }

  #addListingRoutes(http: FastifyInstance): void {
    const { listings } = this;
    const path = `/listings/2021-08-01/items/${this.settings.merchantId}/:id`;
    http.get(path.replace('/:id', ''), ({ query }) => {
      const { identifiers, pageSize } = search.parse(query);
      const items = listings.families(identifiers);
      return { numberOfResults: items.length, items: items.slice(0, pageSize) };
    });
    http.get(path, ({ params, url }) => {
      const { id } = named.parse(params);
      const [family] = url.includes('relationships') ? listings.families([id]) : [];
      return family ?? listings.item(id);
    });
    http.patch(path, (request) => {
      const isPreview = request.url.includes('mode=VALIDATION_PREVIEW');
      return listings.patch(named.parse(request.params).id, jsonOf(request), isPreview);
    });
    http.get(`/definitions/2020-09-01/productTypes/${PRODUCT_TYPE}`, () => ({
      productType: PRODUCT_TYPE,
      displayName: 'Outdoor Recreation Product',
      productTypeVersion: { version: '1', latest: true },
      schema: { link: { resource: `${DOWNLOADS}/download/schema`, verb: 'GET' }, checksum: '1' },
      propertyGroups: PROPERTY_GROUPS,
      requirements: 'LISTING',
      requirementsEnforced: 'ENFORCED',
      locale: 'en_US',
      marketplaceIds: [MARKETPLACE_ID],
    }));
    http.get('/download/schema', () => productTypeSchema(MARKETPLACE_ID));
    http.get('/fba/inventory/v1/summaries', ({ query }) => {
      const start = z.object({ nextToken: z.coerce.number().default(0) }).parse(query).nextToken;
      const end = start + Math.min(50, this.pageSize);
      const inventorySummaries = [...listings.fba].slice(start, end).map(({ sku, quantity }) => ({
        sellerSku: sku,
        inventoryDetails: { fulfillableQuantity: quantity },
      }));
      return {
        payload: { granularity: {}, inventorySummaries },
        pagination: end < listings.fba.size ? { nextToken: String(end) } : undefined,
      };
    });
  }

  #addReportRoutes(http: FastifyInstance): void {
    const reportIn = ({
      params,
    }: FastifyRequest): { id: string; report: { content: Buffer; looks: number } } => {
      const { id } = named.parse(params);
      const report = this.#reports[Number(id)];
      if (!report) throw refusal(404, 'No such report.');
      return { id, report };
    };
    http.post('/reports/2021-06-30/reports', (_request, reply) =>
      reply.status(202).send({
        reportId: String(this.#reports.push({ content: this.listings.report(), looks: 0 }) - 1),
      }),
    );
    http.get('/reports/2021-06-30/reports/:id', (request) => {
      const { id, report } = reportIn(request);
      const progress =
        ++report.looks > 1
          ? { processingStatus: 'DONE', reportDocumentId: id }
          : { processingStatus: 'IN_PROGRESS' };
      return {
        reportId: id,
        reportType: 'GET_MERCHANT_LISTINGS_ALL_DATA',
        createdTime: this.clock().toISOString(),
        ...progress,
      };
    });
    http.get('/reports/2021-06-30/documents/:id', (request) => {
      const { id } = reportIn(request);
      return {
        reportDocumentId: id,
        url: `${DOWNLOADS}/download/${id}`,
        compressionAlgorithm: 'GZIP',
      };
    });
    http.get('/download/:id', (request) => reportIn(request).report.content);
  }

  #addOrderRoutes(http: FastifyInstance): void {
    const { shop, listings } = this;
    const show = (order: ShopOrder): object =>
      orderOf(
        order,
        [...listings.fba].some(({ sku }) => sku === order.lines[0]?.sku),
      );
    const orderIn = ({ params }: FastifyRequest): ShopOrder => {
      const order = shop.orders.get(named.parse(params).id);
      if (!order) throw refusal(404, 'No such order.');
      return order;
    };

    http.get('/orders/2026-01-01/orders', ({ query }) => {
      this.#countSearch();
      const { lastUpdatedAfter, paginationToken } = z
        .object({ lastUpdatedAfter: z.string(), paginationToken: z.string().optional() })
        .parse(query);
      const [
        from = lastUpdatedAfter,
        until = addMs(this.clock().toISOString(), -2 * MINUTE_MS),
        start = '0',
      ] = paginationToken?.split('|') ?? [];
      if (from !== lastUpdatedAfter)
        throw refusal(400, 'The filters differ from those of the first page.');
      // The token is a place among all orders, so one that leaves the window moves no other.
      const all = [...shop.orders.values()];
      const left = all
        .slice(Number(start))
        .filter(({ updated_at }) => updated_at >= from && updated_at < until);
      const size = Math.min(100, this.pageSize);
      const next = left[size];
      const pagination = next && { nextToken: `${from}|${until}|${all.indexOf(next)}` };
      return {
        orders: left.slice(0, size).map(show),
        pagination,
        lastUpdatedBefore: until,
      };
    });
    http.get('/orders/2026-01-01/orders/:id', (request) => ({ order: show(orderIn(request)) }));
    http.post('/orders/v0/orders/:id/shipmentConfirmation', (request, reply) => {
      const { id, shipped_at, lines, tracking = [] } = orderIn(request);
      if (shipped_at) throw refusal(400, 'The order items have already been shipped.');
      const { trackingNumber, carrierCode, carrierName, shipDate, orderItems } = shipment.parse(
        jsonOf(request),
      ).packageDetail;
      for (const { orderItemId, quantity } of orderItems) {
        const line = lines.find((each) => each.id === orderItemId);
        if (!line || quantity > line.quantity - (line.shipped_quantity ?? 0))
          throw refusal(400, 'The quantity is more than is left to ship.');
      }
      shop.change(id, {
        status: 'shipped',
        shipped_at: shipDate,
        tracking: [...tracking, { number: trackingNumber, carrier: carrierName ?? carrierCode }],
      });
      return reply.status(204).send();
    });
  }

  #countSearch(): void {
    const nowMs = this.clock().getTime();
    const fullAtMs = Math.max(this.#searchesFullAtMs, nowMs) + SEARCHES.everyMs;
    if (fullAtMs - nowMs > SEARCHES.burst * SEARCHES.everyMs + 1000)
      throw refusal(429, 'You exceeded your quota for the requested resource.');
    this.#searchesFullAtMs = fullAtMs;
  }
}
