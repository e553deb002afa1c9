import { z } from 'zod';
import { addMs, SECOND_MS } from '../../../domain/time.ts';
import { ChannelError } from '../channel-error.ts';
import type { ChannelClient } from '../connector.ts';
import { callJson, withQuery, type Platform } from '../http.ts';
import type { ConnectorTools, Renew, Tokens } from '../tools.ts';

const SCOPES = ['', '/sell.fulfillment', '/sell.inventory', '/commerce.identity.readonly'].map(
  (scope) => `https://api.ebay.com/oauth/api_scope${scope}`,
);

export const restErrors = z.array(
  z.object({ message: z.string().optional(), longMessage: z.string().optional() }),
);

export const EBAY: Platform = {
  name: 'eBay',
  reasonIn(body) {
    const said = z
      .object({ errors: restErrors, error_description: z.string() })
      .partial()
      .safeParse(body).data;
    return said?.errors?.[0]?.longMessage ?? said?.errors?.[0]?.message ?? said?.error_description;
  },
};

const grant = z.object({
  access_token: z.string(),
  expires_in: z.number(),
  refresh_token: z.string().optional(),
  refresh_token_expires_in: z.number().optional(),
});

export interface EbaySettings {
  clientId: string;
  clientSecret: string;
  ruName: string;
  site: string;
  sandbox: boolean;
}

/** eBay's REST calls and its sign-in. The Trading API uses the same tokens. */
export class EbayApi {
  readonly tools: ConnectorTools;
  readonly settings: EbaySettings;

  constructor(settings: EbaySettings, tools: ConnectorTools) {
    this.settings = settings;
    this.tools = tools;
  }

  origin(host: 'api' | 'apiz' | 'auth' = 'api'): string {
    return `https://${host}.${this.settings.sandbox ? 'sandbox.' : ''}ebay.com`;
  }

  withToken<Result>(call: (token: string) => Promise<Result>): Promise<Result> {
    return this.tools.withToken(this.#renew, call);
  }

  /** A GET, or with a payload a POST. Text that is PUT must name its language. */
  rest<Schema extends z.ZodType>(
    path: string,
    answer: Schema,
    payload?: object,
    { method = 'POST', language }: { method?: string; language?: string } = {},
  ): Promise<z.output<Schema>> {
    const url = this.origin(path.startsWith('/commerce/identity') ? 'apiz' : 'api') + path;
    return this.withToken((token) => {
      const headers = {
        authorization: `Bearer ${token}`,
        ...(payload && { 'content-type': 'application/json' }),
        ...(language && { 'content-language': language }),
      };
      const request = {
        method: payload ? method : 'GET',
        headers,
        body: payload && JSON.stringify(payload),
      };
      return callJson(EBAY, () => this.tools.fetch(url, request), answer);
    });
  }

  /** eBay knows the address to return to by the app's RuName, and has no PKCE. */
  get oauth(): NonNullable<ChannelClient['oauth']> {
    const { clientId, ruName } = this.settings;
    return {
      loginUrl: ({ state }) =>
        withQuery(`${this.origin('auth')}/oauth2/authorize`, {
          client_id: clientId,
          response_type: 'code',
          redirect_uri: ruName,
          scope: SCOPES.join(' '),
          state,
        }).replaceAll('+', '%20'),
      exchange: ({ code }) =>
        this.#requestTokens({ grant_type: 'authorization_code', code, redirect_uri: ruName }),
    };
  }

  readonly #renew: Renew = async (last) => {
    if (last?.refreshToken === undefined)
      throw new ChannelError('sign-in', 'Sign in to eBay to connect your account.');
    try {
      // A renewal brings no new refresh token, so the last one is kept.
      return {
        ...last,
        ...(await this.#requestTokens({
          grant_type: 'refresh_token',
          refresh_token: last.refreshToken,
        })),
      };
    } catch (error) {
      if (!(error instanceof ChannelError) || error.status !== 400) throw error;
      throw new ChannelError('sign-in', 'eBay has ended this sign-in. Sign in again.');
    }
  };

  async #requestTokens(fields: Record<string, string>): Promise<Tokens> {
    const { clientId, clientSecret } = this.settings;
    const headers = {
      authorization: `Basic ${Buffer.from(`${clientId}:${clientSecret}`).toString('base64')}`,
    };
    const request = { method: 'POST', headers, body: new URLSearchParams(fields) };
    const inSeconds = (seconds: number): string =>
      addMs(this.tools.clock().toISOString(), seconds * SECOND_MS);
    const answer = await callJson(
      EBAY,
      () => this.tools.fetch(`${this.origin()}/identity/v1/oauth2/token`, request),
      grant,
    );
    return {
      accessToken: answer.access_token,
      expiresAt: inSeconds(answer.expires_in),
      ...(answer.refresh_token !== undefined && { refreshToken: answer.refresh_token }),
      ...(answer.refresh_token_expires_in !== undefined && {
        refreshExpiresAt: inSeconds(answer.refresh_token_expires_in),
      }),
    };
  }
}
