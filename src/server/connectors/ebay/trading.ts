import { z } from 'zod';
import { storableText } from '../../../domain/text.ts';
import { HOUR_MS } from '../../../domain/time.ts';
import { ChannelError } from '../channel-error.ts';
import { callText, expectForm } from '../http.ts';
import { EBAY, type EbayApi } from './api.ts';
import { fromXml, toXml } from './xml.ts';

const COMPATIBILITY_LEVEL = '1391';
const BAD_TOKEN = ['931', '932', '21916984', '21917053'];
const [OVER_QUOTA, SYSTEM_ERROR] = ['518', '10007'];
/** Trading's refusal of a listing that the Inventory API manages. */
export const INVENTORY_MODEL = '21919474';

const acknowledged = z.object({
  Ack: z.string(),
  Errors: z
    .array(
      z.object({
        ErrorCode: z.string(),
        SeverityCode: z.string(),
        LongMessage: z.string().transform((text) => storableText(text, 300)),
      }),
    )
    .default([]),
});

export interface TradingAnswer {
  body: unknown;
  /** The first error about the request itself. Warnings are left out. */
  error: { ErrorCode: string; LongMessage: string } | undefined;
}

/** Trading answers 200 whatever happened. This throws for the failures that are not about the request. */
export function tryTrading(api: EbayApi, name: string, content: object): Promise<TradingAnswer> {
  return api.withToken(async (token) => {
    const headers = {
      'content-type': 'text/xml',
      'x-ebay-api-call-name': name,
      'x-ebay-api-siteid': api.settings.site,
      'x-ebay-api-compatibility-level': COMPATIBILITY_LEVEL,
      'x-ebay-api-iaf-token': token,
    };
    const request = { method: 'POST', headers, body: toXml(`${name}Request`, content) };
    const { text } = await callText(EBAY, () =>
      api.tools.fetch(`${api.origin()}/ws/api.dll`, request),
    );
    const body = fromXml(`${name}Response`, text);
    const error = expectForm(EBAY, body, acknowledged).Errors.find(
      ({ SeverityCode }) => SeverityCode === 'Error',
    );

    if (error && BAD_TOKEN.includes(error.ErrorCode))
      throw new ChannelError(
        'credentials',
        `eBay did not accept the sign-in: ${error.LongMessage}`,
      );
    if (error?.ErrorCode === OVER_QUOTA)
      throw new ChannelError('unavailable', "eBay's calls for today are used up.", {
        retryAfterMs: HOUR_MS,
      });
    if (error?.ErrorCode === SYSTEM_ERROR)
      throw new ChannelError('unavailable', `eBay had an error: ${error.LongMessage}`);
    return { body, error };
  });
}

export async function trading<Schema extends z.ZodType>(
  api: EbayApi,
  name: string,
  content: object,
  answer: Schema,
): Promise<z.output<Schema>> {
  const { body, error } = await tryTrading(api, name, content);
  if (error) throw new ChannelError('refused', `eBay refused the request: ${error.LongMessage}`);
  return expectForm(EBAY, body, answer);
}
