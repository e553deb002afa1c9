import { z } from 'zod';
import { addMs, SECOND_MS } from '../../../domain/time.ts';
import { APP_VERSION } from '../../version.ts';
import { ChannelError, isFault } from '../channel-error.ts';
import { callJson, type Platform } from '../http.ts';
import type { ConnectorTools, Rate, Renew } from '../tools.ts';
import type { Marketplace } from './marketplaces.ts';

const TOKEN_URL = 'https://api.amazon.com/auth/o2/token';

/** Amazon keeps a bucket for each operation. An answer may say that this seller's fills at another rate. */
const RATES = {
  participations: { perSecond: 0.016, burst: 15 },
  searchOrders: { perSecond: 0.0056, burst: 20 },
  getOrder: { perSecond: 0.5, burst: 30 },
  confirmShipment: { perSecond: 2, burst: 10 },
  getListing: { perSecond: 5, burst: 10 },
  searchListings: { perSecond: 5, burst: 5 },
  patchListing: { perSecond: 5, burst: 5 },
  getDefinition: { perSecond: 5, burst: 10 },
  fbaSummaries: { perSecond: 2, burst: 2 },
  createReport: { perSecond: 0.0167, burst: 15 },
  getReport: { perSecond: 2, burst: 15 },
  getDocument: { perSecond: 0.0167, burst: 15 },
} satisfies Record<string, Rate>;
type Operation = keyof typeof RATES;

export const AMAZON: Platform = {
  name: 'Amazon',
  reasonIn(body) {
    const failure = z.object({
      errors: z.array(z.object({ message: z.string() })),
      error_description: z.string(),
    });
    const said = failure.partial().safeParse(body).data;
    return said?.errors?.[0]?.message ?? said?.error_description;
  },
};

export interface AmazonSettings {
  merchantId: string;
  lwaClientId: string;
  lwaClientSecret: string;
  lwaRefreshToken: string;
  sandbox: boolean;
}

export class AmazonApi {
  readonly tools: ConnectorTools;
  readonly marketplace: Marketplace;
  readonly settings: AmazonSettings;
  readonly #perSecond = new Map<Operation, number>();

  constructor(settings: AmazonSettings, marketplace: Marketplace, tools: ConnectorTools) {
    this.settings = settings;
    this.marketplace = marketplace;
    this.tools = tools;
  }

  async call<Schema extends z.ZodType>(
    operation: Operation,
    { method = 'GET', path, payload }: { method?: string; path: string; payload?: object },
    answer: Schema,
  ): Promise<z.output<Schema>> {
    const rate = RATES[operation];
    await this.tools.pace(operation, {
      ...rate,
      perSecond: this.#perSecond.get(operation) ?? rate.perSecond,
    });
    const url = `https://${this.settings.sandbox ? 'sandbox.' : ''}sellingpartnerapi-${this.marketplace.region}.amazon.com${path}`;

    const send = async (token: string): Promise<Response> => {
      const headers = {
        'x-amz-access-token': token,
        'user-agent': `Packhouse/${APP_VERSION}`,
        ...(payload && { 'content-type': 'application/json' }),
      };
      const response = await this.tools.fetch(url, {
        method,
        headers,
        body: payload && JSON.stringify(payload),
      });
      const allowed = Number(response.headers.get('x-amzn-ratelimit-limit'));
      if (allowed > 0) this.#perSecond.set(operation, allowed);
      return response;
    };
    return this.tools.withToken(this.#renew, (token) =>
      callJson(AMAZON, () => send(token), answer),
    );
  }

  readonly #renew: Renew = async () => {
    const {
      lwaClientId: client_id,
      lwaClientSecret: client_secret,
      lwaRefreshToken: refresh_token,
    } = this.settings;
    const body = new URLSearchParams({
      grant_type: 'refresh_token',
      refresh_token,
      client_id,
      client_secret,
    });
    const now = this.tools.clock().toISOString();
    try {
      const grant = z.object({ access_token: z.string(), expires_in: z.number() });
      const answer = await callJson(
        AMAZON,
        () => this.tools.fetch(TOKEN_URL, { method: 'POST', body }),
        grant,
      );
      return {
        accessToken: answer.access_token,
        expiresAt: addMs(now, answer.expires_in * SECOND_MS),
      };
    } catch (error) {
      throw isFault(error, 'refused') ? new ChannelError('credentials', error.message) : error;
    }
  };
}
