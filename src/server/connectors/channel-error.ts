export type ChannelFault =
  /** The credentials were not accepted. Only the seller can mend that. */
  | 'credentials'
  /** No answer, a server error or a rate limit. Trying later may work. */
  | 'unavailable'
  /** The platform understood this one request and said no. */
  | 'refused';

/** A failed call to a platform. The message is shown to the seller. */
export class ChannelError extends Error {
  readonly fault: ChannelFault;
  readonly retryAfterMs: number | undefined;

  constructor(fault: ChannelFault, message: string, retryAfterMs?: number) {
    super(message);
    this.name = 'ChannelError';
    this.fault = fault;
    this.retryAfterMs = retryAfterMs;
  }
}
