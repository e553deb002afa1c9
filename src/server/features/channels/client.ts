import { ChannelError } from '../../connectors/channel-error.ts';
import type { ChannelClient, Settings } from '../../connectors/connector.ts';
import { connectorFor } from '../../connectors/registry.ts';
import { systemActor, type Actor } from '../../context.ts';
import { fromJson } from '../../db/columns.ts';
import type { Vault } from '../../secrets.ts';
import type { Services } from '../../services.ts';
import type { ChannelRow } from './queries.ts';

/** Null when the key that sealed them is gone. */
export function settingsOf(vault: Vault, channel: ChannelRow): Settings | null {
  if (channel.sealed_settings === null) return {};
  const json = vault.open(channel.sealed_settings);
  return json === null ? null : fromJson<Settings>(json);
}

export function connectWith(
  services: Services,
  type: string,
  settings: Settings,
  stop?: AbortSignal,
): ChannelClient {
  const guardedFetch: typeof fetch = async (input, init) => {
    stop?.throwIfAborted();
    const call = new AbortController();
    const abort = (): void => {
      call.abort();
    };
    const timer = setTimeout(abort, services.timing.channelTimeoutMs);
    stop?.addEventListener('abort', abort);
    try {
      // Following a redirect would hand the credentials to whoever it points at.
      const response = await services.fetch(input, {
        ...init,
        signal: call.signal,
        redirect: 'manual',
      });
      // The time limit covers the body too, so it is read here and handed on complete.
      await response.clone().arrayBuffer();
      return response;
    } finally {
      clearTimeout(timer);
      stop?.removeEventListener('abort', abort);
    }
  };
  return connectorFor(type).connect(settings, { fetch: guardedFetch, clock: services.clock });
}

export function clientFor(
  services: Services,
  channel: ChannelRow,
  stop?: AbortSignal,
): ChannelClient {
  const settings = settingsOf(services.vault, channel);
  if (settings) return connectWith(services, channel.type, settings, stop);
  throw new ChannelError(
    'credentials',
    "The server's secret key has changed. Enter this channel's credentials again.",
  );
}

/** Changes that a channel causes are recorded under its name. */
export function channelActor(channel: ChannelRow): Actor {
  return systemActor(channel.account_id, channel.name, 'channel');
}
