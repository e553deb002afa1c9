import { fromJson } from '../../db/columns.ts';
import { ChannelError } from '../../connectors/channel-error.ts';
import type { ListingAddress, PropertyClient } from '../../connectors/properties.ts';
import { connectorFor } from '../../connectors/registry.ts';
import type { Row } from '../../db/tables.ts';
import type { Services } from '../../services.ts';
import { clientFor } from '../channels/client.ts';
import type { ChannelRow } from '../channels/queries.ts';

/** For a call that a person is waiting on. */
export function propertyClient(services: Services, channel: ChannelRow): PropertyClient {
  if (channel.paused === 1)
    throw new ChannelError('unavailable', `${channel.name} is paused. Resume it first.`);
  const { properties } = clientFor(services, channel);
  if (properties) return properties;
  const { name } = connectorFor(channel.type);
  throw new ChannelError('refused', `Packhouse cannot read or edit listing properties on ${name}.`);
}

export function addressOf({ locator, sku, reference }: Row<'listings'>): ListingAddress {
  return { locator, sku, reference: fromJson<ListingAddress['reference']>(reference) };
}
