import { z } from 'zod';
import { storableText } from '../../../domain/text.ts';
import { addMs, SECOND_MS } from '../../../domain/time.ts';
import { ChannelError, isFault } from '../channel-error.ts';
import { callJson, expectForm, type Platform } from '../http.ts';
import type { ConnectorTools, Renew } from '../tools.ts';

const VERSION = '2026-07';
const THROTTLED_TRIES = 5;

const SHOPIFY: Platform = {
  name: 'Shopify',
  reasonIn(body) {
    if (JSON.stringify(body).includes('shop_not_permitted'))
      return 'the app belongs to another organisation than the store. Create it in your own, and install it.';
    const said = z
      .object({ errors: z.string(), error_description: z.string(), error: z.string() })
      .partial()
      .safeParse(body).data;
    return said?.errors ?? said?.error_description ?? said?.error;
  },
};

const grant = z.object({ access_token: z.string(), expires_in: z.number() });

const envelope = z.object({
  data: z.unknown().optional(),
  errors: z
    .array(
      z.object({
        message: z.string(),
        path: z.array(z.unknown()).optional(),
        extensions: z.object({ code: z.string().optional() }).optional(),
      }),
    )
    .default([]),
  extensions: z
    .object({
      cost: z.object({
        requestedQueryCost: z.number(),
        throttleStatus: z.object({
          currentlyAvailable: z.number(),
          restoreRate: z.number().positive(),
        }),
      }),
    })
    .partial()
    .optional(),
});
type Envelope = z.output<typeof envelope>;

const userErrors = z.array(
  z.object({
    field: z.array(z.string()).nullish(),
    code: z.string().nullish(),
    message: z.string().transform((text) => storableText(text, 300)),
  }),
);
export type UserError = z.output<typeof userErrors>[number];

/** The errors of a mutation that is aliased as `result`. */
export const outcome = z
  .object({ result: z.object({ userErrors }) })
  .transform(({ result }) => result.userErrors);

const pageInfo = z
  .object({ hasNextPage: z.boolean(), endCursor: z.string().nullable() })
  .transform(({ hasNextPage, endCursor }) => (hasNextPage ? (endCursor ?? undefined) : undefined));

/** Records are parsed one at a time, so that a faulty one does not hold up its page. */
export const connection = z.object({ nodes: z.array(z.unknown()), pageInfo });

export interface Credentials {
  shopDomain: string;
  clientId?: string;
  clientSecret?: string;
  accessToken?: string;
}

export class ShopifyApi {
  readonly tools: ConnectorTools;
  readonly #credentials: Credentials;

  constructor(credentials: Credentials, tools: ConnectorTools) {
    this.#credentials = credentials;
    this.tools = tools;
  }

  /** Checks the HTTP status and the top-level errors. A mutation's `userErrors` are the caller's to check. */
  async run<Schema extends z.ZodType>(
    query: string,
    variables: object,
    answer: Schema,
  ): Promise<z.output<Schema>> {
    for (let tries = 1; ; tries++) {
      const reply = await this.#post(JSON.stringify({ query, variables }));
      const isThrottled = reply.errors.some(({ extensions }) => extensions?.code === 'THROTTLED');
      if (!isThrottled) return expectForm(SHOPIFY, dataOf(reply), answer);
      if (tries === THROTTLED_TRIES)
        throw new ChannelError('unavailable', 'Shopify asked us to slow down.', { status: 429 });
      await this.tools.wait(refillMs(reply));
    }
  }

  #post(body: string): Promise<Envelope> {
    const { shopDomain, accessToken } = this.#credentials;
    const url = `https://${shopDomain}/admin/api/${VERSION}/graphql.json`;
    const send = async (token: string): Promise<Envelope> => {
      const headers = { 'content-type': 'application/json', 'x-shopify-access-token': token };
      return callJson(
        SHOPIFY,
        () => this.tools.fetch(url, { method: 'POST', headers, body }),
        envelope,
      ).catch(asStoreFault);
    };
    return accessToken === undefined ? this.tools.withToken(this.#renew, send) : send(accessToken);
  }

  /** There is no refresh token: the app's credentials are simply presented again. */
  readonly #renew: Renew = async () => {
    const { shopDomain, clientId, clientSecret } = this.#credentials;
    const body = JSON.stringify({
      client_id: clientId,
      client_secret: clientSecret,
      grant_type: 'client_credentials',
    });
    const request = { method: 'POST', headers: { 'content-type': 'application/json' }, body };
    const now = this.tools.clock().toISOString();
    const answer = await callJson(
      SHOPIFY,
      () => this.tools.fetch(`https://${shopDomain}/admin/oauth/access_token`, request),
      grant,
    ).catch(asStoreFault);
    return {
      accessToken: answer.access_token,
      expiresAt: addMs(now, answer.expires_in * SECOND_MS),
    };
  };
}

/** Shopify uses HTTP statuses for the store as a whole, such as one that is frozen, and never for one listing. */
function asStoreFault(error: unknown): never {
  throw isFault(error, 'refused') ? new ChannelError('credentials', error.message) : error;
}

function refillMs({ extensions }: Envelope): number {
  if (!extensions?.cost) return SECOND_MS;
  const { requestedQueryCost, throttleStatus } = extensions.cost;
  return (
    ((requestedQueryCost - throttleStatus.currentlyAvailable) / throttleStatus.restoreRate) *
    SECOND_MS
  );
}

/** A single field that the store's plan withholds, such as the buyer's address, fails nothing else. */
function dataOf({ data, errors }: Envelope): unknown {
  const fatal = errors.find(
    ({ path = [], extensions }) => !data || path.length < 2 || extensions?.code !== 'ACCESS_DENIED',
  );
  if (!fatal) return data;
  const reason = storableText(fatal.message, 200);
  if (fatal.extensions?.code === 'ACCESS_DENIED')
    throw new ChannelError('credentials', `The Shopify app lacks an access scope: ${reason}`, {
      status: 403,
    });
  throw new ChannelError('unavailable', `Shopify had an error: ${reason}`);
}

export function refuseOn([first]: UserError[]): void {
  if (first) throw new ChannelError('refused', `Shopify refused the request: ${first.message}`);
}
