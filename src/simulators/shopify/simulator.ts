import { createHmac, randomUUID } from 'node:crypto';
import type { FastifyInstance } from 'fastify';
import { z } from 'zod';
import { randomToken } from '../../server/secrets.ts';
import type { ShopOrder } from '../shop.ts';
import { jsonOf, refusal, Simulator, type Delivery } from '../simulator.ts';
import { TokenIssuer } from '../token-issuer.ts';
import { Operations } from './operations.ts';
import { gid } from './records.ts';

const DOMAIN = 'simulated-store.myshopify.com';
const BUCKET = { maximumAvailable: 2000, restoreRate: 100 };
/** What a call must find in the bucket, and what it then takes. Shopify gives back what a query did not use. */
const COST = { requestedQueryCost: 100, actualQueryCost: 10 };

const request = z.object({ query: z.string(), variables: z.unknown() });

export class ShopifySimulator extends Simulator {
  readonly type = 'shopify';
  readonly origins = [`https://${DOMAIN}`];
  readonly settings = {
    shopDomain: DOMAIN,
    clientId: 'simulatedclient',
    clientSecret: randomToken(),
  };
  /** The token of a custom app from before 2026, which never expires. */
  readonly permanentToken = `shpat_${randomToken()}`;
  readonly operations = new Operations(this.shop, {
    name: this.name,
    pageSize: this.pageSize,
    clock: this.clock,
  });
  /** As on a plan that gives apps no buyer data. */
  withholdsBuyers = false;

  readonly #tokens = new TokenIssuer(this.clock, 86_399);
  #bucket = { points: BUCKET.maximumAvailable, atMs: 0 };

  override expireTokens(): void {
    this.#tokens.expireAll();
  }

  /** As if other work of the same app had just used every point. */
  emptyBucket(): void {
    this.#bucket = { points: 0, atMs: this.clock().getTime() };
  }

  protected failureBody(_status: number, errors: string): object {
    return { errors };
  }

  protected override deliveryOf({ id }: ShopOrder): Delivery {
    const body = JSON.stringify({ id: Number(id), admin_graphql_api_id: gid('Order', id) });
    const signature = createHmac('sha256', this.settings.clientSecret)
      .update(body)
      .digest('base64');
    return {
      body,
      headers: {
        'x-shopify-hmac-sha256': signature,
        'x-shopify-topic': 'orders/updated',
        'x-shopify-webhook-id': randomUUID(),
      },
    };
  }

  protected addRoutes(http: FastifyInstance): void {
    http.post('/admin/oauth/access_token', (call) => {
      const { clientId, clientSecret } = this.settings;
      const credentials = z.object({
        client_id: z.literal(clientId),
        client_secret: z.literal(clientSecret),
        grant_type: z.literal('client_credentials'),
      });
      if (!credentials.safeParse(jsonOf(call)).success) throw refusal(400, 'invalid_client');
      return { ...this.#tokens.issue(), scope: this.operations.scopes.join() };
    });

    http.post('/admin/api/2026-07/graphql.json', (call) => {
      const token = call.headers['x-shopify-access-token'];
      if (token !== this.permanentToken && !this.#tokens.accepts(token))
        throw refusal(401, 'Invalid API key or access token');
      const hasPoints = this.#spend();
      const extensions = {
        cost: {
          ...COST,
          throttleStatus: { ...BUCKET, currentlyAvailable: Math.floor(this.#bucket.points) },
        },
      };
      return {
        ...(hasPoints
          ? this.#answer(request.parse(jsonOf(call)))
          : failure('THROTTLED', 'Throttled')),
        extensions,
      };
    });
  }

  #spend(): boolean {
    const atMs = this.clock().getTime();
    const points = Math.min(
      BUCKET.maximumAvailable,
      this.#bucket.points + ((atMs - this.#bucket.atMs) / 1000) * BUCKET.restoreRate,
    );
    const hasPoints = points >= COST.requestedQueryCost;
    this.#bucket = { points: hasPoints ? points - COST.actualQueryCost : points, atMs };
    return hasPoints;
  }

  #answer({ query, variables }: z.output<typeof request>): object {
    const operation = this.operations.byName[/^(?:query|mutation) (\w+)/.exec(query)?.[1] ?? ''];
    if (!operation) return failure('BAD_REQUEST', 'The simulator does not know this operation.');
    if (/inventory(SetQuantities|Activate)\(/.test(query) && !query.includes('@idempotent'))
      return failure('BAD_REQUEST', 'The @idempotent directive is required for this mutation.');

    try {
      const data = operation(variables);
      this.webhookUrl = this.operations.subscriptions.get('ORDERS_UPDATED');
      return this.withholdsBuyers && query.includes('shippingAddress')
        ? withoutBuyers(data)
        : { data };
    } catch (error) {
      if (error instanceof z.ZodError)
        return failure('INVALID_FIELD_ARGUMENTS', z.prettifyError(error));
      throw error;
    }
  }
}

/** These come inside an HTTP 200. */
function failure(code: string, message: string): object {
  return { errors: [{ message, extensions: { code } }] };
}

function withoutBuyers(data: object): object {
  const json = JSON.stringify(data, (key, value: unknown) =>
    key === 'shippingAddress' || key === 'email' ? null : value,
  );
  const denied = {
    message: 'This app is not approved to use the address.',
    path: ['order', 'shippingAddress'],
    extensions: { code: 'ACCESS_DENIED' },
  };
  return { data: JSON.parse(json) as unknown, errors: [denied] };
}
