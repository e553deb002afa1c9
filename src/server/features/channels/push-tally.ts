import { ChannelError } from '../../connectors/channel-error.ts';

/** Enough to find two failing listings in a batch of any size. More in a row is taken for an outage. */
const FAILURES_IN_A_ROW = 5;
/** A time-out, or a record that is busy. */
const STATUSES_OF_ONE_ITEM = [408, 409, 423];

/** Whether what the call carried may be the cause. Any other failure is the whole channel's. */
export function mayBeItsOwn(error: unknown): error is ChannelError {
  if (!(error instanceof ChannelError)) return false;
  const { fault, status, retryAfterMs } = error;
  // A token may lack the right to one listing or one kind of call, and a firewall may dislike one.
  if (fault === 'credentials') return status === 403;
  if (fault !== 'unavailable' || retryAfterMs !== undefined) return false;
  return status === undefined || status >= 500 || STATUSES_OF_ONE_ITEM.includes(status);
}

/** How one kind of call has fared in one run of a push. */
export class Tally {
  gotThrough = false;
  /** Something failed that was not set aside already. */
  hasNewFailure = false;
  /** The last call's, if that failed. */
  error: ChannelError | undefined;
  /** How many set-aside items the next call may carry. It doubles while they get through. */
  retrySize = 1;
  #inARow = 0;

  /** No more such calls are made in this run. */
  get seemsDown(): boolean {
    return this.#inARow >= FAILURES_IN_A_ROW;
  }

  answered({ wasSetAside = false } = {}): void {
    if (wasSetAside) this.retrySize *= 2;
    this.gotThrough = true;
    this.error = undefined;
    this.#inARow = 0;
  }

  /** What is known to fail is no sign of an outage. */
  failed(error: ChannelError, { wasSetAside = false } = {}): void {
    this.error = error;
    this.retrySize = 1;
    if (wasSetAside) return;
    this.hasNewFailure = true;
    this.#inARow += 1;
  }
}

export type Tallies = Record<'listings' | 'shipments' | 'others', Tally>;
