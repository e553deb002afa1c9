import { Refusal } from '../../domain/refusal.ts';

export type ChannelFault =
  /** The credentials were not accepted. Only the seller can mend that. */
  | 'credentials'
  /** The seller has to sign in at the platform, for the first time or again. */
  | 'sign-in'
  /** No answer, a server error or a rate limit. Trying later may work. */
  | 'unavailable'
  /** The platform understood this one request and said no. */
  | 'refused';

interface Details {
  /** The HTTP status of the answer, if there was one. A rate limit is 429, whatever form it came in. */
  status?: number;
  retryAfterMs?: number;
}

/** A failed call to a platform. The message is shown to the seller. */
export class ChannelError extends Error {
  readonly fault: ChannelFault;
  readonly status: number | undefined;
  readonly retryAfterMs: number | undefined;

  constructor(fault: ChannelFault, message: string, { status, retryAfterMs }: Details = {}) {
    super(message);
    this.name = 'ChannelError';
    this.fault = fault;
    this.status = status;
    this.retryAfterMs = retryAfterMs;
  }
}

export function isFault(error: unknown, fault: ChannelFault): error is ChannelError {
  return error instanceof ChannelError && error.fault === fault;
}

/** For a call that a person is waiting on: the platform's failure becomes the answer. */
export async function explained<Result>(call: () => Promise<Result>): Promise<Result> {
  try {
    return await call();
  } catch (error) {
    throw error instanceof ChannelError ? new Refusal('channel_unavailable', error.message) : error;
  }
}
