import { z } from 'zod';
import { addMs, DAY_MS, SECOND_MS } from '../../../domain/time.ts';
import { ChannelError } from '../channel-error.ts';
import type { ChannelClient } from '../connector.ts';
import { callJson, plainError, withQuery, type Platform } from '../http.ts';
import type { ConnectorTools, Renew, Tokens } from '../tools.ts';

const ETSY: Platform = { name: 'Etsy', reasonIn: plainError };
const BASE = 'https://openapi.etsy.com/v3/application';
const TOKEN_URL = 'https://api.etsy.com/v3/public/oauth/token';
const SCOPES = 'listings_r listings_w transactions_r transactions_w shops_r';
const REFRESH_TOKEN_LIFE_MS = 90 * DAY_MS;
/** Until an answer has said what this app is allowed. */
const CAUTIOUS_PER_SECOND = 5;
/** The share of the day's calls that reading listings leaves for orders and stock. */
const RESERVE = 0.1;

const grant = z.object({
  access_token: z.string(),
  refresh_token: z.string(),
  expires_in: z.number(),
});
const me = z.object({ shop_id: z.int() });

export interface Credentials {
  keystring: string;
  sharedSecret: string;
  refreshToken?: string;
}

export class EtsyApi {
  readonly tools: ConnectorTools;
  readonly #credentials: Credentials;
  #perSecond = CAUTIOUS_PER_SECOND;
  #shareLeftToday = 1;

  constructor(credentials: Credentials, tools: ConnectorTools) {
    this.#credentials = credentials;
    this.tools = tools;
  }

  /** A URLSearchParams is sent as a form, and any other payload as JSON. */
  call<Schema extends z.ZodType>(
    method: string,
    path: string,
    answer: Schema,
    payload?: object,
  ): Promise<z.output<Schema>> {
    const isJson = payload !== undefined && !(payload instanceof URLSearchParams);
    const body = isJson ? JSON.stringify(payload) : payload;
    return this.tools.withToken(this.#renew, async (token) => {
      await this.tools.pace('calls', { perSecond: this.#perSecond, burst: this.#perSecond });
      const headers = {
        ...this.#keyHeader,
        authorization: `Bearer ${token}`,
        ...(isJson && { 'content-type': 'application/json' }),
      };
      return callJson(
        ETSY,
        async () =>
          this.#noteLimits(await this.tools.fetch(BASE + path, { method, headers, body })),
        answer,
      );
    });
  }

  async signedInShop(): Promise<number> {
    return (await this.call('GET', '/users/me', me)).shop_id;
  }

  /** A channel never changes its shop, so Etsy is asked only once. */
  async shopPath(): Promise<string> {
    const known = await this.tools.memory.get('shop');
    const id = known ?? String(await this.signedInShop());
    if (known === undefined) await this.tools.memory.set('shop', id);
    return `/shops/${id}`;
  }

  requireSpareCalls(): void {
    if (this.#shareLeftToday >= RESERVE) return;
    throw new ChannelError(
      'unavailable',
      "Etsy's calls for today are nearly used up. The rest are kept for orders and stock.",
      { status: 429 },
    );
  }

  get oauth(): NonNullable<ChannelClient['oauth']> {
    return {
      loginUrl: ({ redirectUrl, state, codeChallenge }) =>
        withQuery('https://www.etsy.com/oauth/connect', {
          response_type: 'code',
          client_id: this.#credentials.keystring,
          redirect_uri: redirectUrl,
          scope: SCOPES,
          state,
          code_challenge: codeChallenge,
          code_challenge_method: 'S256',
        }).replaceAll('+', '%20'),
      exchange: ({ code, codeVerifier, redirectUrl }) =>
        this.#requestTokens({
          grant_type: 'authorization_code',
          redirect_uri: redirectUrl,
          code,
          code_verifier: codeVerifier,
        }),
    };
  }

  get #keyHeader(): Record<string, string> {
    return { 'x-api-key': `${this.#credentials.keystring}:${this.#credentials.sharedSecret}` };
  }

  /** Each renewal ends the refresh token that it used. */
  readonly #renew: Renew = async (last) => {
    const refresh_token = last?.refreshToken ?? this.#credentials.refreshToken;
    if (refresh_token === undefined) {
      // The key alone can be tried before anyone has signed in.
      await callJson(
        ETSY,
        () => this.tools.fetch(`${BASE}/openapi-ping`, { headers: this.#keyHeader }),
        z.object({}),
      );
      throw new ChannelError('sign-in', 'Sign in to Etsy to connect your shop.');
    }
    try {
      return await this.#requestTokens({ grant_type: 'refresh_token', refresh_token });
    } catch (error) {
      if (!(error instanceof ChannelError) || (error.status !== 400 && error.status !== 401))
        throw error;
      throw new ChannelError('sign-in', 'Etsy has ended this sign-in. Sign in again.');
    }
  };

  async #requestTokens(fields: Record<string, string>): Promise<Tokens> {
    const body = new URLSearchParams({ client_id: this.#credentials.keystring, ...fields });
    const now = this.tools.clock().toISOString();
    const answer = await callJson(
      ETSY,
      () => this.tools.fetch(TOKEN_URL, { method: 'POST', headers: this.#keyHeader, body }),
      grant,
    );
    return {
      accessToken: answer.access_token,
      expiresAt: addMs(now, answer.expires_in * SECOND_MS),
      refreshToken: answer.refresh_token,
      refreshExpiresAt: addMs(now, REFRESH_TOKEN_LIFE_MS),
    };
  }

  #noteLimits(response: Response): Response {
    const figure = (name: string): number => Number(response.headers.get(name) ?? NaN);
    if (figure('x-limit-per-second') > 0) this.#perSecond = figure('x-limit-per-second');
    const left = figure('x-remaining-today') / figure('x-limit-per-day');
    if (Number.isFinite(left)) this.#shareLeftToday = left;
    return response;
  }
}
