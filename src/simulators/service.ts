import type { IncomingHttpHeaders } from 'node:http';
import Fastify, { type FastifyInstance, type FastifyRequest } from 'fastify';
import type { Settings } from '../server/connectors/connector.ts';

/** One call and its answer, as they would have crossed the internet. */
export interface Exchange {
  request: { method: string; url: URL; headers: IncomingHttpHeaders; body: string };
  response: { status: number; contentType: string; body: string };
}

/** Somebody else's API on loopback, whose calls a test can watch, hold up and fail. */
export abstract class SimulatedService {
  /** The type of the connector or provider that calls it. */
  abstract readonly type: string;
  /** What a seller would enter to connect it. */
  abstract readonly settings: Settings;
  /** The real addresses that it answers for. */
  abstract readonly origins: readonly string[];

  url = '';
  /** While set, every call gets this status. */
  outage: number | undefined;
  /** Runs before each call, and may hold it up or give the status to fail it with. */
  intercept: (request: Exchange['request']) => number | undefined | Promise<number | undefined> =
    () => undefined;
  /** Runs when a call has had its effect, and may hold up the answer. */
  onExchange: (exchange: Exchange) => void | Promise<void> = () => undefined;

  readonly #port: number;
  readonly #http = Fastify({
    forceCloseConnections: true,
    routerOptions: { maxParamLength: 500 },
    rewriteUrl: ({ url = '/' }) => this.rewritten?.(url) ?? url,
  });
  readonly #asReceived = new WeakMap<FastifyRequest, Exchange['request']>();

  constructor(port = 0) {
    this.#port = port;
  }

  /** Bodies arrive as text. */
  protected abstract addRoutes(http: FastifyInstance): void;
  /** What the platform's answer holds when it fails as a whole. */
  protected abstract failureBody(status: number, message: string): object;
  /** For a platform that has another address for each of its routes. */
  protected rewritten?(target: string): string;
  /** Makes every access token that it has issued useless, ahead of its time. */
  expireTokens?(): void;
  /** What the seller does at the platform's sign-in page. Gives the address that the browser is sent to. */
  consent?(loginUrl: string): string;

  async listen(): Promise<this> {
    this.#watchCalls();
    this.addRoutes(this.#http);
    this.url = await this.#http.listen({ host: '127.0.0.1', port: this.#port });
    return this;
  }

  /** Breaks every connection, so that the answers still owed never arrive. */
  hangUp(): void {
    this.#http.server.closeAllConnections();
  }

  async stop(): Promise<void> {
    await this.#http.close();
  }

  #watchCalls(): void {
    const http = this.#http;
    http.removeAllContentTypeParsers();
    http.addContentTypeParser('*', { parseAs: 'string' }, (_request, body, done) => {
      done(null, body);
    });
    http.setErrorHandler((error: Error & { statusCode?: number }, _request, reply) => {
      const status = error.statusCode ?? 400;
      return reply.status(status).send(this.failureBody(status, error.message));
    });

    http.addHook('preHandler', async (request, reply) => {
      const { method, headers } = request;
      const host = headers['x-forwarded-host'];
      const url = new URL(request.url, typeof host === 'string' ? `https://${host}` : this.url);
      const received = {
        method,
        url,
        headers,
        body: typeof request.body === 'string' ? request.body : '',
      };
      const status = this.outage ?? (await this.intercept(received));
      if (status !== undefined)
        return reply.status(status).send(this.failureBody(status, 'Down for maintenance.'));
      this.#asReceived.set(request, received);
    });
    http.addHook('onSend', async (request, reply, payload) => {
      const received = this.#asReceived.get(request);
      const contentType = String(reply.getHeader('content-type') ?? '');
      const response = {
        status: reply.statusCode,
        contentType,
        body: typeof payload === 'string' ? payload : '',
      };
      if (received) await this.onExchange({ request: received, response });
      return payload;
    });
  }
}
