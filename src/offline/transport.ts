import type { FieldErrors } from '../domain/refusal.ts';

const ANSWER_TIMEOUT_MS = 10_000;
/** Once the server has begun to answer, a long page may take a while on poor Wi-Fi. */
const BODY_TIMEOUT_MS = 120_000;
const MIN_CSRF_TOKEN_LENGTH = 31;
/** Without our JSON, these come from a captive portal or a proxy whose server is away. */
const GATEWAY_STATUSES = [401, 403, 404, 407];

export type Reply<Body> =
  | { kind: 'ok'; body: Body }
  /** The server read the request and said no. Sending the same again will not help. */
  | { kind: 'refused'; code: string; message: string; errors?: FieldErrors }
  | { kind: 'signed-out' }
  /** `isPassing`: the server can save nothing for now, whatever is sent. */
  | { kind: 'server-error'; message: string; isPassing?: true }
  /** No answer, or none from our server, or "come back later". */
  | { kind: 'unreachable' };

export interface CallOptions {
  body?: object;
  /** For a GET that changes something. */
  csrf?: boolean;
  timeoutMs?: number;
  /** In place of `JSON.parse`. */
  parse?: (text: string) => unknown;
}

export interface TransportOptions {
  fetch: (path: string, init: RequestInit) => Promise<Response>;
  /** A caller with a cookie needs this. */
  csrfToken?: { get: () => Promise<string | undefined>; set: (token: string) => Promise<void> };
  bearerToken?: string;
  onHeaders?: (headers: Headers) => void;
}

interface Envelope {
  success: boolean;
  message?: string;
  code?: string;
  errors?: FieldErrors;
}

interface Answer {
  status: number;
  envelope: Envelope | undefined;
}

/** Calls to our server. Never throws: every way that a call can end is a `Reply`. */
export class Transport {
  readonly #options: TransportOptions;

  constructor(options: TransportOptions) {
    this.#options = options;
  }

  async call<Body>(method: string, path: string, options: CallOptions = {}): Promise<Reply<Body>> {
    try {
      const { csrfToken } = this.#options;
      const needsToken = options.csrf ?? method !== 'GET';
      if (csrfToken && needsToken && (await csrfToken.get()) === undefined)
        await this.#refreshToken();

      let answer = await this.#send(method, path, options);
      if (csrfToken && answer.status === 419) {
        await this.#refreshToken();
        answer = await this.#send(method, path, options);
      }
      return classify(answer);
    } catch {
      return { kind: 'unreachable' };
    }
  }

  async #refreshToken(): Promise<void> {
    await this.#send('GET', '/api/csrf-refresh', {});
  }

  async #send(
    method: string,
    path: string,
    { body, timeoutMs = ANSWER_TIMEOUT_MS, parse = JSON.parse }: CallOptions,
  ): Promise<Answer> {
    const { fetch, csrfToken, bearerToken, onHeaders } = this.#options;
    const isJson = body !== undefined && !(body instanceof FormData);
    const headers = {
      ...(csrfToken && { 'x-csrf-token': (await csrfToken.get()) ?? '' }),
      ...(bearerToken !== undefined && { authorization: `Bearer ${bearerToken}` }),
      ...(isJson && { 'content-type': 'application/json' }),
    };

    const controller = new AbortController();
    const giveUp = (): void => {
      controller.abort();
    };
    let timer = setTimeout(giveUp, timeoutMs);
    try {
      const payload = isJson ? JSON.stringify(body) : body;
      const response = await fetch(path, {
        method,
        headers,
        body: payload,
        signal: controller.signal,
      });
      clearTimeout(timer);
      timer = setTimeout(giveUp, BODY_TIMEOUT_MS);

      const envelope = parseEnvelope(await response.text(), parse);
      if (envelope) onHeaders?.(response.headers);
      const token = response.headers.get('x-csrf-token') ?? '';
      if (token.length >= MIN_CSRF_TOKEN_LENGTH) await csrfToken?.set(token);
      return { status: response.status, envelope };
    } finally {
      clearTimeout(timer);
    }
  }
}

function parseEnvelope(text: string, parse: (text: string) => unknown): Envelope | undefined {
  try {
    const value = parse(text) as Partial<Envelope> | null;
    return typeof value?.success === 'boolean' ? (value as Envelope) : undefined;
  } catch {
    return undefined;
  }
}

function classify<Body>({ status, envelope }: Answer): Reply<Body> {
  const message = envelope?.message ?? '';
  if (envelope?.code === 'disk_full') return { kind: 'server-error', message, isPassing: true };
  if (status === 500) return { kind: 'server-error', message };
  if (envelope?.code === 'throttled') return { kind: 'refused', code: envelope.code, message };
  if (status > 500 || [408, 419, 429].includes(status)) return { kind: 'unreachable' };
  if (!envelope && (status < 400 || GATEWAY_STATUSES.includes(status)))
    return { kind: 'unreachable' };
  if (status < 400) return { kind: 'ok', body: envelope as Body };
  if (envelope?.code === 'not_signed_in') return { kind: 'signed-out' };
  return {
    kind: 'refused',
    code: envelope?.code ?? 'bad_request',
    message,
    errors: envelope?.errors,
  };
}
