import type { FastifyInstance, FastifyRequest } from 'fastify';
import { z } from 'zod';
import { fromXml, toXml } from '../../server/connectors/ebay/xml.ts';
import { randomToken } from '../../server/secrets.ts';
import type { ShopOrder } from '../shop.ts';
import { formOf, jsonOf, refusal, Simulator } from '../simulator.ts';
import { TokenIssuer } from '../token-issuer.ts';
import { EbayItems, tradingError } from './items.ts';
import { fulfillmentsOf, lineIdOf, orderOf } from './orders.ts';
import { EbaySpecifics } from './specifics.ts';

const ORDERS = '/sell/fulfillment/v1/order';
const REFRESH_LIFE_SECONDS = 47_304_000;

const paged = z.object({
  Pagination: z.object({
    EntriesPerPage: z.coerce.number().max(200),
    PageNumber: z.coerce.number(),
  }),
});

const parcel = z
  .strictObject({
    lineItems: z.array(z.strictObject({ lineItemId: z.string(), quantity: z.int() })).min(1),
    shippedDate: z.iso.datetime(),
    trackingNumber: z
      .string()
      .regex(/^[A-Za-z0-9]+$/)
      .optional(),
    shippingCarrierCode: z.string().optional(),
  })
  .refine(
    (each) => !each.trackingNumber === !each.shippingCarrierCode,
    'Carrier and tracking number go together.',
  );

const offerUpdate = z.object({
  sku: z.string(),
  shipToLocationAvailability: z.object({ quantity: z.int() }),
  offers: z.tuple([
    z.object({
      offerId: z.string(),
      availableQuantity: z.int(),
      price: z.object({ value: z.string(), currency: z.literal('USD') }).optional(),
    }),
  ]),
});

export class EbaySimulator extends Simulator {
  readonly type = 'ebay';
  readonly origins = ['https://api.ebay.com', 'https://apiz.ebay.com'];
  readonly settings = {
    clientId: 'Simulated-App',
    clientSecret: randomToken(),
    ruName: 'Simulated-RuName',
    verificationToken: randomToken(),
  };
  readonly items = new EbayItems(this.shop);
  readonly specifics = new EbaySpecifics(this.shop, this.items);
  /** GetMyeBaySelling then says that it has reached its limit. */
  isHuge = false;

  readonly #tokens = new TokenIssuer(this.clock, 7200);
  readonly #refreshToken = randomToken();
  /** Like eBay's own, it has signs that an address must encode. */
  readonly #code = `v^1.1#i^1#${randomToken()}=`;

  override expireTokens(): void {
    this.#tokens.expireAll();
  }

  override consent(loginUrl: string): string {
    const asked = new URL(loginUrl).searchParams;
    if (asked.get('redirect_uri') !== this.settings.ruName)
      throw new Error('eBay would not show its sign-in page for this address.');
    return `https://localhost/accepted?${new URLSearchParams({ state: asked.get('state') ?? '', code: this.#code }).toString()}`;
  }

  protected failureBody(_status: number, message: string): object {
    return { errors: [{ errorId: 1, message }] };
  }

  protected addRoutes(http: FastifyInstance): void {
    http.addHook('preHandler', ({ url, headers }, _reply, done) => {
      const needsToken = url.startsWith('/sell') || url.startsWith('/commerce');
      done(
        needsToken && !this.#tokens.accepts(headers.authorization?.slice('Bearer '.length))
          ? refusal(401, 'Invalid access token')
          : undefined,
      );
    });
    http.post('/identity/v1/oauth2/token', (request) => this.#grant(request));
    http.get('/commerce/identity/v1/user/', () => ({ userId: 'u4242', username: this.name }));
    http.post('/ws/api.dll', ({ headers, body }, reply) => {
      const name = String(headers['x-ebay-api-call-name']);
      const answer = this.#tokens.accepts(headers['x-ebay-api-iaf-token'])
        ? this.#trade(name, fromXml(`${name}Request`, String(body)))
        : { Errors: [tradingError('21917053', 'The IAF token has expired.')] };
      return reply.type('text/xml').send(
        toXml(`${name}Response`, {
          Ack: answer.Errors?.length ? 'Failure' : 'Success',
          ...answer,
        }),
      );
    });
    this.specifics.addRoutes(http);
    this.#addOfferRoutes(http);
    this.#addOrderRoutes(http);
  }

  #grant(request: FastifyRequest): object {
    const { clientId, clientSecret, ruName } = this.settings;
    if (request.headers.authorization !== `Basic ${btoa(`${clientId}:${clientSecret}`)}`)
      throw refusal(401, 'client authentication failed');
    const form = formOf(request);
    if (form.refresh_token === this.#refreshToken) return this.#tokens.issue();
    if (form.code !== this.#code || form.redirect_uri !== ruName)
      throw refusal(400, 'invalid_grant');
    return {
      ...this.#tokens.issue(),
      refresh_token: this.#refreshToken,
      refresh_token_expires_in: REFRESH_LIFE_SECONDS,
    };
  }

  #trade(name: string, request: unknown): { Errors?: object[]; [field: string]: unknown } {
    switch (name) {
      case 'GetUserPreferences':
        return { OutOfStockControlPreference: this.items.keepsSoldOut };
      case 'GetMyeBaySelling':
        return {
          ActiveList: this.#itemPage(
            z.object({ ActiveList: paged }).parse(request).ActiveList,
            true,
          ),
        };
      case 'GetSellerList':
        return this.#itemPage(paged.parse(request), false);
      case 'ReviseInventoryStatus':
        return this.items.revise(
          z.object({ InventoryStatus: z.unknown() }).parse(request).InventoryStatus,
        );
      case 'GetItem':
        return this.specifics.getItem(request);
      case 'ReviseItem':
      case 'ReviseFixedPriceItem':
        return this.specifics.revise(request, name === 'ReviseFixedPriceItem');
      default:
        return { Errors: [tradingError('2', 'Unsupported API call.')] };
    }
  }

  #itemPage({ Pagination }: z.output<typeof paged>, isMyEbay: boolean): Record<string, unknown> {
    const all = this.items.all(isMyEbay);
    const size = Math.min(Pagination.EntriesPerPage, this.pageSize);
    const TotalNumberOfEntries = isMyEbay && this.isHuge ? 25_000 : all.length;
    return {
      ItemArray: {
        Item: all.slice((Pagination.PageNumber - 1) * size, Pagination.PageNumber * size),
      },
      PaginationResult: { TotalNumberOfPages: Math.ceil(all.length / size), TotalNumberOfEntries },
    };
  }

  #addOfferRoutes(http: FastifyInstance): void {
    const { items } = this;
    http.get('/sell/inventory/v1/offer', ({ query }) => {
      const { sku } = z.object({ sku: z.string() }).parse(query);
      const listing = [...items.offers].find((each) => each.sku === sku);
      if (!listing) throw refusal(404, 'This Offer is not available.');
      return {
        total: 1,
        offers: [
          { offerId: String(listing.serial), sku, listing: { listingId: items.idOf(listing) } },
        ],
      };
    });
    http.post('/sell/inventory/v1/bulk_update_price_quantity', (request, reply) => {
      const [
        {
          sku,
          shipToLocationAvailability,
          offers: [offer],
        },
      ] = z.object({ requests: z.tuple([offerUpdate]) }).parse(jsonOf(request)).requests;
      const listing = [...items.offers].find(
        (each) => each.sku === sku && String(each.serial) === offer.offerId,
      );
      if (!listing)
        return reply.status(207).send({
          responses: [
            {
              statusCode: 400,
              sku,
              errors: [{ errorId: 25713, message: 'This Offer is not available.' }],
            },
          ],
        });
      if (items.isTooLow(listing, offer.price?.value))
        throw refusal(400, 'The price must be above the Best Offer auto-accept price.');
      items.set(
        listing,
        Math.min(offer.availableQuantity, shipToLocationAvailability.quantity),
        offer.price?.value,
      );
      return { responses: [{ statusCode: 200, sku, offerId: offer.offerId }] };
    });
  }

  #addOrderRoutes(http: FastifyInstance): void {
    const { shop } = this;
    const orderIn = ({ params }: FastifyRequest): ShopOrder => {
      const order = shop.orders.get(z.object({ id: z.string() }).parse(params).id);
      if (!order) throw refusal(400, 'Invalid order ID.');
      return order;
    };
    http.get(ORDERS, ({ query }) => {
      const asked = z
        .object({
          filter: z.string().default(''),
          limit: z.coerce.number().max(200),
          offset: z.coerce.number().default(0),
        })
        .parse(query);
      const [, from = '', to = '9'] =
        /^lastmodifieddate:\[(.+Z)\.\.(.+Z)\]$/.exec(asked.filter) ?? [];
      const changed = [...shop.orders.values()].filter(
        ({ updated_at }) => updated_at >= from && updated_at <= to,
      );
      const end = asked.offset + Math.min(asked.limit, this.pageSize);
      const orders = changed
        .slice(asked.offset, end)
        .map((order) => orderOf(order, shop, this.items, this.clock()));
      return {
        orders,
        total: changed.length,
        next: end < changed.length ? `https://api.ebay.com${ORDERS}?offset=${end}` : undefined,
      };
    });
    http.get(`${ORDERS}/:id/shipping_fulfillment`, (request) => {
      return { fulfillments: fulfillmentsOf(orderIn(request)) };
    });
    http.post(`${ORDERS}/:id/shipping_fulfillment`, (request, reply) => {
      const order = orderIn(request);
      const { lineItems, shippedDate, trackingNumber, shippingCarrierCode } = parcel.parse(
        jsonOf(request),
      );
      if (
        !lineItems.every(({ lineItemId }) =>
          order.lines.some((line) => lineIdOf(order, line) === lineItemId),
        )
      )
        throw refusal(400, 'Invalid line item ID.');
      const added = trackingNumber
        ? [{ number: trackingNumber, carrier: shippingCarrierCode }]
        : [];
      shop.change(order.id, {
        status: 'shipped',
        shipped_at: shippedDate,
        tracking: [...(order.tracking ?? []), ...added],
      });
      return reply
        .status(201)
        .header('location', `${ORDERS}/${order.id}/shipping_fulfillment/1`)
        .send();
    });
  }
}
