import { once } from 'node:events';
import { connect, type LookupFunction, type Socket } from 'node:net';
import { Agent, fetch as fetchThrough, type RequestInit as AgentInit } from 'undici';
import {
  checkedLookup,
  PrivateAddress,
  requirePublicLiteral,
  type Resolver,
} from './public-addresses.ts';

/** A simulator's address, and the origins that it answers for. */
export interface StandIn {
  url: string;
  origins: readonly string[];
}

/** The server's calls to other services. */
export class Outbound {
  readonly #agent: Agent;
  readonly #lookup: LookupFunction;
  readonly #allowsPrivate: boolean;
  /** By account, the simulator that answers in place of each origin. */
  readonly #standIns = new Map<number, Map<string, string>>();

  constructor(resolve: Resolver, allowsPrivate: boolean) {
    this.#allowsPrivate = allowsPrivate;
    this.#lookup = checkedLookup(resolve, allowsPrivate);
    this.#agent = new Agent({ connect: { lookup: this.#lookup } });
  }

  /** Sends one account's calls to these origins to a simulator. For the demo shop and tests. */
  simulate(accountId: number, { origins, url }: StandIn): void {
    const own = this.#standIns.get(accountId) ?? new Map<string, string>();
    for (const origin of origins) own.set(origin, url);
    this.#standIns.set(accountId, own);
  }

  isSimulated(accountId: number): boolean {
    return this.#standIns.has(accountId);
  }

  /** Never follows a redirect, which would hand the credentials to whoever it points at. */
  async fetch(accountId: number, address: string | URL, init: RequestInit): Promise<Response> {
    const url = new URL(address);
    const standIn = this.#standIns.get(accountId)?.get(url.origin);
    if (standIn !== undefined) {
      const headers = new Headers(init.headers);
      headers.set('x-forwarded-host', url.host);
      return fetch(standIn + url.pathname + url.search, { ...init, headers, redirect: 'manual' });
    }

    if (!this.#allowsPrivate) requirePublicLiteral(url);
    try {
      const options = {
        ...(init as AgentInit),
        redirect: 'manual',
        dispatcher: this.#agent,
      } as const;
      const { body, status, statusText, headers } = await fetchThrough(url, options);
      // The package's Response is another class than Node's own.
      return new Response(body, { status, statusText, headers: [...headers] });
    } catch (error) {
      const { cause } = error as Error;
      throw cause instanceof PrivateAddress ? cause : error;
    }
  }

  /** For a service that does not speak HTTP. */
  async connect(hostname: string, port: number, timeoutMs: number): Promise<Socket> {
    if (!this.#allowsPrivate) requirePublicLiteral({ hostname });
    const socket = connect({ host: hostname, port, lookup: this.#lookup });
    const timer = setTimeout(
      () => socket.destroy(new Error(`${hostname} did not answer.`)),
      timeoutMs,
    );
    try {
      await once(socket, 'connect');
      return socket;
    } finally {
      clearTimeout(timer);
    }
  }

  close(): Promise<void> {
    return this.#agent.destroy();
  }
}
