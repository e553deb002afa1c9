import { z } from 'zod';
import { storableText } from '../../domain/text.ts';
import { HOUR_MS } from '../../domain/time.ts';
import { ChannelError } from './channel-error.ts';

/** How a platform is spoken of, and how it explains a failure. */
export interface Platform {
  /** Begins a sentence: "Etsy", "The store". */
  name: string;
  /** The reason in the body of a failed answer, which is parsed if it was JSON. */
  reasonIn: (body: unknown) => string | undefined;
  /** The failure in an answer that does not mean what its status usually does. */
  ownFailureIn?: (answer: Answer) => ChannelError | undefined;
}

export interface Answer {
  response: Response;
  text: string;
}

/** Makes a call, turning every way of failing into a ChannelError. */
export async function callText(platform: Platform, send: () => Promise<Response>): Promise<Answer> {
  let answer: Answer;
  try {
    const response = await send();
    answer = { response, text: await response.text() };
  } catch (error) {
    if (error instanceof ChannelError) throw error;
    throw new ChannelError('unavailable', `${platform.name} did not answer.`);
  }
  const ownFailure = platform.ownFailureIn?.(answer);
  if (ownFailure) throw ownFailure;
  if (answer.response.ok) return answer;
  throw failureOf(platform, answer);
}

export async function callJson<Schema extends z.ZodType>(
  platform: Platform,
  send: () => Promise<Response>,
  schema: Schema,
): Promise<z.output<Schema>> {
  return expectForm(platform, jsonIn((await callText(platform, send)).text), schema);
}

export function expectForm<Schema extends z.ZodType>(
  platform: Platform,
  body: unknown,
  schema: Schema,
): z.output<Schema> {
  const parsed = schema.safeParse(body);
  if (parsed.success) return parsed.data;
  const field = parsed.error.issues[0]?.path.join('.');
  throw new ChannelError(
    'unavailable',
    `${platform.name}'s answer was not in the expected form${field ? ` (${field})` : ''}.`,
  );
}

/** Undefined if the text is not JSON. */
export function jsonIn(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    return undefined;
  }
}

export type Query = Record<string, string | number | undefined>;

export function withQuery(path: string, values: Query): string {
  const query = new URLSearchParams();
  for (const [name, value] of Object.entries(values))
    if (value !== undefined) query.set(name, String(value));
  return query.size > 0 ? `${path}?${query.toString()}` : path;
}

/** For the platforms whose failures are `{"error": "…"}`. */
export function plainError(body: unknown): string | undefined {
  return z.object({ error: z.string() }).safeParse(body).data?.error;
}

export function retryAfterIn(headers: Headers): number | undefined {
  const waitMs = Math.min(Number(headers.get('retry-after')) * 1000, HOUR_MS);
  return waitMs > 0 ? waitMs : undefined;
}

function failureOf({ name, reasonIn }: Platform, { response, text }: Answer): ChannelError {
  const { status, headers } = response;
  const said = reasonIn(jsonIn(text) ?? text);
  const reason = said ? `: ${storableText(said, 200)}` : ` (HTTP ${status}).`;

  if (status === 401 || status === 403)
    return new ChannelError('credentials', `${name} did not accept the credentials${reason}`, {
      status,
    });
  const retryAfterMs = retryAfterIn(headers);
  if (status === 429)
    return new ChannelError('unavailable', `${name} asked us to slow down.`, {
      status,
      retryAfterMs,
    });
  if (status >= 500 || status === 408)
    return new ChannelError('unavailable', `${name} had an error${reason}`, {
      status,
      retryAfterMs,
    });
  if (status < 400)
    return new ChannelError('unavailable', `${name} redirected the call. Check its address.`, {
      status,
    });
  return new ChannelError('refused', `${name} refused the request${reason}`, { status });
}
