import { z } from 'zod';
import { storableText } from '../../../domain/text.ts';
import { HOUR_MS, MINUTE_MS } from '../../../domain/time.ts';
import { ChannelError } from '../channel-error.ts';
import { callJson, jsonIn, withQuery, type Answer, type Platform } from '../http.ts';
import type { ConnectorTools } from '../tools.ts';

const THROTTLED = [4, 17, 32, 613, 80001, 80004, 80014];
const NOT_ALLOWED = [10, 102, 190, 200];
const UNKNOWN = 1;

const failure = z.object({ error: z.object({ code: z.number(), message: z.string() }) });
const usage = z.record(
  z.string(),
  z.array(z.object({ estimated_time_to_regain_access: z.number().default(0) })),
);

/** Meta asks for less data, so a smaller call may pass. */
export class TooLarge extends ChannelError {
  constructor() {
    super('refused', 'Meta asked for less data in one call.');
  }
}

const META: Platform = {
  name: 'Meta',
  reasonIn: (body) => failure.safeParse(body).data?.error.message,
  // Nearly every failure is a 400, and only its code tells which kind.
  ownFailureIn({ response, text }: Answer) {
    const { code = 0, message = '' } = response.ok
      ? {}
      : (failure.safeParse(jsonIn(text)).data?.error ?? {});
    if (THROTTLED.includes(code))
      return new ChannelError('unavailable', 'Meta asked us to slow down.', {
        status: 429,
        retryAfterMs: timeToRegainMs(response.headers),
      });
    if (NOT_ALLOWED.includes(code))
      return new ChannelError(
        'credentials',
        `Meta did not accept the token: ${storableText(message, 200)}`,
      );
    return code === UNKNOWN && message.includes('reduce the amount') ? new TooLarge() : undefined;
  },
};

function timeToRegainMs(headers: Headers): number {
  const said = usage.safeParse(jsonIn(headers.get('x-business-use-case-usage') ?? '')).data ?? {};
  const minutes = Object.values(said)
    .flat()
    .map((each) => each.estimated_time_to_regain_access);
  return Math.min(Math.max(1, ...minutes) * MINUTE_MS, HOUR_MS);
}

export interface MetaSettings {
  catalogId: string;
  accessToken: string;
  version: string;
}

/** The Graph API's calls about one catalogue. */
export class MetaApi {
  readonly tools: ConnectorTools;
  readonly #settings: MetaSettings;

  constructor(settings: MetaSettings, tools: ConnectorTools) {
    this.#settings = settings;
    this.tools = tools;
  }

  get<Schema extends z.ZodType>(
    edge: string,
    query: Record<string, string | number | undefined>,
    answer: Schema,
  ): Promise<z.output<Schema>> {
    return this.#call(withQuery(edge, query), answer);
  }

  post<Schema extends z.ZodType>(
    edge: string,
    payload: object,
    answer: Schema,
  ): Promise<z.output<Schema>> {
    return this.#call(edge, answer, JSON.stringify(payload));
  }

  #call<Schema extends z.ZodType>(
    edge: string,
    answer: Schema,
    body?: string,
  ): Promise<z.output<Schema>> {
    const { catalogId, accessToken, version } = this.#settings;
    // In a header, the token stays out of every logged address.
    const headers = {
      authorization: `Bearer ${accessToken}`,
      ...(body && { 'content-type': 'application/json' }),
    };
    const url = `https://graph.facebook.com/${version}/${catalogId}${edge}`;
    const request = { method: body ? 'POST' : 'GET', headers, body };
    return callJson(META, () => this.tools.fetch(url, request), answer);
  }
}
