import type { Clock, Instant } from '../../domain/time.ts';

export interface Tokens {
  accessToken: string;
  expiresAt: Instant;
  refreshToken?: string;
  /** The seller is warned before this passes. */
  refreshExpiresAt?: Instant;
}

/** Gets new tokens from the platform. `last` is absent if the channel has never had any. */
export type Renew = (last: Tokens | undefined) => Promise<Tokens>;

export interface Rate {
  perSecond: number;
  burst: number;
}

export interface Memory {
  get: (key: string) => Promise<string | undefined>;
  set: (key: string, value: string) => Promise<void>;
  forget: (key: string) => Promise<void>;
}

/** What the server lends a connector. A client lasts for one job, so these hold all lasting state. */
export interface ConnectorTools {
  /** Already limited in time, kept off private addresses, and aborted when the server stops. */
  fetch: (url: string, init?: RequestInit) => Promise<Response>;
  clock: Clock;
  /**
   * Makes a call with a valid access token, and once more with a new one if that is refused.
   * Renewals run one at a time for a channel, and their result is stored before it is used.
   */
  withToken: <Result>(
    renew: Renew,
    call: (accessToken: string) => Promise<Result>,
  ) => Promise<Result>;
  /** Small facts that must outlast a job and a restart. They are not encrypted. */
  memory: Memory;
  /** The same for what a platform gives in confidence. They are encrypted, and deleted with the channel. */
  secrets: Omit<Memory, 'forget'>;
  /** Waits until the channel's bucket of this name allows another call. */
  pace: (bucket: string, rate: Rate) => Promise<void>;
  /** Ends early if the server stops, or its clock passes the end. */
  wait: (durationMs: number) => Promise<void>;
}

/** What any client of an outside service needs, be it a channel or not. */
export type CallTools = Omit<ConnectorTools, 'memory' | 'secrets'>;
