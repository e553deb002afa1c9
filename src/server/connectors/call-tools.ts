import { waitUntil } from '../outbound/pacer.ts';
import { PrivateAddress } from '../outbound/public-addresses.ts';
import type { Services } from '../services.ts';
import { ChannelError } from './channel-error.ts';
import { withTokenFrom, type TokenStore } from './tokens.ts';
import type { CallTools } from './tools.ts';

function limitedFetch(
  services: Services,
  accountId: number,
  stop?: AbortSignal,
): CallTools['fetch'] {
  return async (input, init) => {
    stop?.throwIfAborted();
    const call = new AbortController();
    const abort = (): void => {
      call.abort();
    };
    const timer = setTimeout(abort, services.timing.channelTimeoutMs);
    stop?.addEventListener('abort', abort);
    try {
      const response = await services.outbound.fetch(accountId, input, {
        ...init,
        signal: call.signal,
      });
      // The time limit covers the body too, so it is read here and handed on complete.
      await response.clone().arrayBuffer();
      return response;
    } catch (error) {
      throw error instanceof PrivateAddress
        ? new ChannelError('credentials', error.message)
        : error;
    } finally {
      clearTimeout(timer);
      stop?.removeEventListener('abort', abort);
    }
  };
}

interface Connection {
  accountId: number;
  /** Tells this connection's rate buckets from the account's others. */
  name: string;
  /** A call whose turn is further off than this fails instead of waiting. */
  patienceMs?: number;
}

export function callTools(
  services: Services,
  { accountId, name, patienceMs = Infinity }: Connection,
  tokens: TokenStore,
  stop?: AbortSignal,
): CallTools {
  const { clock, pacer } = services;
  const nowMs = (): number => clock().getTime();
  return {
    clock,
    fetch: limitedFetch(services, accountId, stop),
    withToken: withTokenFrom(tokens, services),
    async pace(bucket, rate) {
      const turnMs = await pacer.book(`${accountId}/${name}/${bucket}`, rate, nowMs());
      if (turnMs - nowMs() > patienceMs)
        throw new ChannelError(
          'unavailable',
          'The platform allows no more such calls just now. Try again in a few minutes.',
        );
      await waitUntil(clock, turnMs, stop);
    },
    wait: (durationMs) => waitUntil(clock, nowMs() + durationMs, stop),
  };
}
