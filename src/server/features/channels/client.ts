import { callTools } from '../../connectors/call-tools.ts';
import { ChannelError } from '../../connectors/channel-error.ts';
import type { ChannelClient, ImportDefaults, Settings } from '../../connectors/connector.ts';
import { connectorFor } from '../../connectors/registry.ts';
import { storedTokens, type TokenStore } from '../../connectors/tokens.ts';
import type { ConnectorTools } from '../../connectors/tools.ts';
import { systemActor, type Actor } from '../../context.ts';
import { fromJson } from '../../db/columns.ts';
import type { Vault } from '../../secrets.ts';
import type { Services } from '../../services.ts';
import { channelMemory, channelSecrets } from './memory.ts';
import type { ChannelRow } from './queries.ts';

/** Null when the key that sealed them is gone. */
export function settingsOf(vault: Vault, channel: ChannelRow): Settings | null {
  if (channel.sealed_settings === null) return {};
  const json = vault.open(channel.sealed_settings);
  return json === null ? null : fromJson<Settings>(json);
}

export function importDefaultsOf(vault: Vault, channel: ChannelRow): ImportDefaults {
  return connectorFor(channel.type).importDefaults?.(settingsOf(vault, channel) ?? {}) ?? {};
}

const REQUEST_PATIENCE_MS = 10_000;

/** A channel, or with the id 0 one that is being tried. */
type Target = Pick<ChannelRow, 'id' | 'account_id' | 'type'>;

export function toolsFor(
  services: Services,
  { id, account_id, type }: Target,
  tokens: TokenStore,
  stop?: AbortSignal,
): ConnectorTools {
  const memory = channelMemory(services.database.db, { id, account_id });
  // Only a job can be stopped. Any other caller is keeping a request waiting.
  const patienceMs = stop ? undefined : REQUEST_PATIENCE_MS;
  return {
    ...callTools(
      services,
      { accountId: account_id, name: `${id}/${type}`, patienceMs },
      tokens,
      stop,
    ),
    memory,
    secrets: channelSecrets(memory, services.vault),
  };
}

export function connectWith(
  services: Services,
  target: Target,
  { settings, tokens }: { settings: Settings; tokens: TokenStore },
  stop?: AbortSignal,
): ChannelClient {
  return connectorFor(target.type).connect(settings, toolsFor(services, target, tokens, stop));
}

export function requireSettings(vault: Vault, channel: ChannelRow): Settings {
  const settings = settingsOf(vault, channel);
  if (settings) return settings;
  throw new ChannelError(
    'credentials',
    "The server's secret key has changed. Enter this channel's credentials again.",
  );
}

export function clientFor(
  services: Services,
  channel: ChannelRow,
  stop?: AbortSignal,
): ChannelClient {
  const settings = requireSettings(services.vault, channel);
  return connectWith(
    services,
    channel,
    { settings, tokens: storedTokens(services, 'channels', channel.id) },
    stop,
  );
}

/** Changes that a channel causes are recorded under its name. */
export function channelActor(channel: ChannelRow): Actor {
  return systemActor(channel.account_id, channel.name, 'channel');
}
