import { z } from 'zod';
import { storableText } from '../../domain/text.ts';
import { HOUR_MS } from '../../domain/time.ts';
import { ChannelError } from './channel-error.ts';

const errorBody = z.object({ error: z.string() });

/** Makes a call to a platform and parses its JSON, turning every way of failing into a ChannelError. */
export async function callJson<Schema extends z.ZodType>(
  send: () => Promise<Response>,
  schema: Schema,
): Promise<z.output<Schema>> {
  let response: Response;
  let body: unknown;
  try {
    response = await send();
    body = parseOrUndefined(await response.text());
  } catch {
    throw new ChannelError(
      'unavailable',
      'The store did not answer. Check that it is running and that its address is right.',
    );
  }
  if (!response.ok) throw failureOf(response, errorBody.safeParse(body).data?.error);

  const parsed = schema.safeParse(body);
  if (parsed.success) return parsed.data;
  const field = parsed.error.issues[0]?.path.join('.');
  throw new ChannelError(
    'unavailable',
    `The store's answer was not in the expected form${field ? ` (${field})` : ''}.`,
  );
}

function parseOrUndefined(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    return undefined;
  }
}

function failureOf({ status, headers }: Response, said: string | undefined): ChannelError {
  const reason = said ? `: ${storableText(said, 200)}` : ` (HTTP ${status}).`;
  if (status === 401 || status === 403) {
    return new ChannelError('credentials', `The store did not accept the credentials${reason}`);
  }
  if (status === 429) {
    const waitMs = Math.min(Number(headers.get('retry-after')) * 1000, HOUR_MS);
    return new ChannelError(
      'unavailable',
      'The store asked us to slow down.',
      waitMs > 0 ? waitMs : undefined,
    );
  }
  if (status >= 500 || status === 408)
    return new ChannelError('unavailable', `The store had an error${reason}`);
  if (status < 400)
    return new ChannelError(
      'unavailable',
      'The store redirected the call. Enter its final address.',
    );
  return new ChannelError('refused', `The store refused the request${reason}`);
}
