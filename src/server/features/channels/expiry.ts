import type { Instant } from '../../../domain/time.ts';
import { connectorFor } from '../../connectors/registry.ts';
import type { Tokens } from '../../connectors/tools.ts';
import { fromJson } from '../../db/columns.ts';
import type { Services } from '../../services.ts';
import { settingsOf } from './client.ts';
import type { ChannelRow } from './queries.ts';

/** When the channel will stop working unless the seller renews something, if that is known. */
export function credentialsExpiry({ vault }: Services, channel: ChannelRow): Instant | undefined {
  const tokens = channel.sealed_tokens && vault.open(channel.sealed_tokens);
  return [
    tokens ? fromJson<Tokens>(tokens).refreshExpiresAt : undefined,
    connectorFor(channel.type).expiryOf?.(settingsOf(vault, channel) ?? {}),
  ].sort()[0];
}
