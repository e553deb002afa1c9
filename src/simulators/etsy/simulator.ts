import { createHash } from 'node:crypto';
import type { FastifyInstance, FastifyRequest } from 'fastify';
import { z } from 'zod';
import { randomToken } from '../../server/secrets.ts';
import { retitle } from '../shop.ts';
import { formOf, idIn, jsonOf, refusal, Simulator } from '../simulator.ts';
import { TokenIssuer } from '../token-issuer.ts';
import { EtsyDetails, listingChanges } from './details.ts';
import { EtsyListings } from './listings.ts';
import { receiptOf } from './receipts.ts';

const API = '/v3/application';
const CARRIERS = ['USPS', 'UPS', 'FedEx'];
const PER_DAY = 10_000;

const paging = z.object({
  limit: z.coerce.number().max(100).default(25),
  offset: z.coerce.number().default(0),
});

export class EtsySimulator extends Simulator {
  readonly type = 'etsy';
  readonly origins = ['https://openapi.etsy.com', 'https://api.etsy.com'];
  readonly settings = { keystring: 'simulatedkeystring', sharedSecret: randomToken() };
  readonly listings = new EtsyListings(this.shop);
  readonly details = new EtsyDetails();
  shopId = 4242;
  callsLeftToday = PER_DAY;
  /** The list of receipts then leaves out `product_data`, as Etsy's once did. */
  omitsProductData = false;
  /** The one refresh token that works. */
  refreshToken: string | undefined;

  readonly #tokens = new TokenIssuer(this.clock, 3600);
  readonly #consents = new Map<string, URLSearchParams>();

  override expireTokens(): void {
    this.#tokens.expireAll();
  }

  override consent(loginUrl: string): string {
    const asked = new URL(loginUrl).searchParams;
    if (
      asked.get('client_id') !== this.settings.keystring ||
      asked.get('code_challenge_method') !== 'S256'
    )
      throw new Error('Etsy would not show its sign-in page for this address.');
    const code = randomToken();
    this.#consents.set(code, asked);
    return `${asked.get('redirect_uri') ?? ''}?${new URLSearchParams({ code, state: asked.get('state') ?? '' }).toString()}`;
  }

  protected failureBody(_status: number, error: string): object {
    return { error };
  }

  protected addRoutes(http: FastifyInstance): void {
    http.addHook('preHandler', async ({ url, headers }, reply) => {
      const { keystring, sharedSecret } = this.settings;
      if (headers['x-api-key'] !== `${keystring}:${sharedSecret}`)
        throw refusal(403, 'Shared secret is required in x-api-key header.');
      if (this.callsLeftToday <= 0) throw refusal(429, 'You have exceeded your quota.');
      this.callsLeftToday -= 1;
      reply.headers({
        'x-limit-per-second': 150,
        'x-limit-per-day': PER_DAY,
        'x-remaining-today': this.callsLeftToday,
      });
      const isOpen = url.startsWith('/v3/public') || url.endsWith('/openapi-ping');
      if (!isOpen && !this.#tokens.accepts(headers.authorization?.slice('Bearer '.length)))
        throw refusal(401, 'invalid_token');
      return Promise.resolve();
    });
    http.post('/v3/public/oauth/token', (request) => this.#grant(formOf(request)));
    http.get(`${API}/openapi-ping`, () => ({ application_id: 1 }));
    http.get(`${API}/users/me`, () => ({ user_id: 1, shop_id: this.shopId }));
    http.get(`${API}/shops/:shop`, () => ({
      shop_id: this.shopId,
      shop_name: this.name,
      shipping_from_country_iso: 'US',
    }));
    http.get(`${API}/shipping-carriers`, () => ({
      count: CARRIERS.length,
      results: CARRIERS.map((name) => ({ name })),
    }));
    this.#addListingRoutes(http);
    this.#addPropertyRoutes(http);
    this.#addReceiptRoutes(http);
  }

  #grant(form: Record<string, string>): object {
    const asked = this.#consents.get(form.code ?? '');
    this.#consents.delete(form.code ?? '');
    const challenge = createHash('sha256')
      .update(form.code_verifier ?? '')
      .digest('base64url');
    const isGood =
      form.grant_type === 'refresh_token'
        ? this.refreshToken !== undefined && form.refresh_token === this.refreshToken
        : asked?.get('code_challenge') === challenge &&
          asked.get('redirect_uri') === form.redirect_uri;
    if (!isGood || form.client_id !== this.settings.keystring) throw refusal(400, 'invalid_grant');
    this.refreshToken = randomToken();
    return { ...this.#tokens.issue(), token_type: 'Bearer', refresh_token: this.refreshToken };
  }

  #pageOf<Item>(all: Item[], query: unknown, show: (item: Item) => object): object {
    const { limit, offset } = paging.parse(query);
    return {
      count: all.length,
      results: all.slice(offset, offset + Math.min(limit, this.pageSize)).map(show),
    };
  }

  #addListingRoutes(http: FastifyInstance): void {
    const { listings } = this;
    http.get(`${API}/shops/:shop/listings`, ({ query }) => {
      const { state } = z.object({ state: z.string().default('active') }).parse(query);
      const all = Array.from(listings.all(), ([id, variations]) =>
        listings.summary(id, variations),
      );
      return this.#pageOf(
        all.filter((each) => each.state === state),
        query,
        (each) => each,
      );
    });
    http.get(`${API}/listings/batch/inventory`, ({ query }) => {
      const ids = z
        .object({ listing_ids: z.string() })
        .parse(query)
        .listing_ids.split(',')
        .map(Number);
      const results = ids.map((id) => {
        const variations = listings.variationsOf(id);
        return {
          ...listings.summary(id, variations),
          inventory: listings.inventory(id, variations),
        };
      });
      return { count: results.length, results };
    });
    http.get(`${API}/listings/:id/inventory`, (request) => {
      const [id, variations] = [idIn(request), listings.variationsOf(idIn(request))];
      const listing = { ...listings.summary(id, variations), ...this.details.fieldsOf(id) };
      return { ...listings.inventory(id, variations), listing };
    });
    http.put(`${API}/listings/:id/inventory`, (request) => {
      listings.replaceInventory(idIn(request), jsonOf(request));
      return listings.inventory(idIn(request), listings.variationsOf(idIn(request)));
    });
    http.patch(`${API}/shops/:shop/listings/:id`, (request) => {
      const [id, variations] = [idIn(request), listings.variationsOf(idIn(request))];
      const { state, title, ...fields } = listingChanges.parse(formOf(request));
      if (state) listings.setState(id, state);
      if (title) retitle(variations, title);
      Object.assign(this.details.of(id), fields);
      return listings.summary(id, variations);
    });
  }

  #addPropertyRoutes(http: FastifyInstance): void {
    const { details } = this;
    const path = `${API}/shops/:shop/listings/:id/properties`;
    const counted = (results: object[]): object => ({ count: results.length, results });
    const propertyIn = ({ params }: FastifyRequest): number =>
      z.object({ property: z.coerce.number() }).parse(params).property;

    http.get(`${API}/seller-taxonomy/nodes/:id/properties`, (request) =>
      counted(details.taxonomy(idIn(request))),
    );
    http.get(path, (request) => counted(details.propertiesOf(idIn(request))));
    http.put(`${path}/:property`, (request) => {
      details.setProperty(idIn(request), propertyIn(request), formOf(request));
      return { property_id: propertyIn(request) };
    });
    http.delete(`${path}/:property`, (request, reply) => {
      details.of(idIn(request)).properties.delete(propertyIn(request));
      return reply.status(204).send();
    });
  }

  #addReceiptRoutes(http: FastifyInstance): void {
    const { shop, listings } = this;
    http.get(`${API}/shops/:shop/receipts`, ({ query }) => {
      const since = z
        .object({ min_last_modified: z.coerce.number().max(1e10) })
        .parse(query).min_last_modified;
      const changed = shop.ordersChangedSince(since * 1000);
      return this.#pageOf(changed, query, (order) =>
        receiptOf(order, shop, listings, !this.omitsProductData),
      );
    });
    http.get(`${API}/shops/:shop/receipts/:id`, (request) =>
      receiptOf(this.orderIn(request), shop, listings),
    );
    http.post(`${API}/shops/:shop/receipts/:id/tracking`, (request) => {
      const { id, tracking = [], shipped_at } = this.orderIn(request);
      const { tracking_code, carrier_name } = z
        .object({
          tracking_code: z.string().optional(),
          carrier_name: z.enum([...CARRIERS, 'other']).optional(),
        })
        .parse(jsonOf(request));
      const added = tracking_code ? [{ number: tracking_code, carrier: carrier_name }] : [];
      const shipment = {
        status: 'shipped',
        shipped_at: shipped_at ?? this.clock().toISOString(),
        tracking: [...tracking, ...added],
      };
      return receiptOf(shop.change(id, shipment), shop, listings);
    });
  }
}
