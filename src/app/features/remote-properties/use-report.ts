import { useEffect, useState } from 'react';
import type { Channel } from '../../../domain/wire/channel.ts';
import type { ListingReport, PropertySchema } from '../../../domain/wire/remote-properties.ts';
import { api, type Result } from '../../api/client.ts';
import { useServerData, type ServerData } from '../../api/use-server-data.ts';

export function reportPath(listingId: number): string {
  return `/api/product-listings/${listingId}/remote-properties`;
}

export function requestReport(listingId: number): Promise<Result<ListingReport>> {
  return api<ListingReport>('GET', `${reportPath(listingId)}/fresh`, undefined, { csrf: true });
}

/** Has the channel read once, as a screen opens. Undefined until it has answered. */
export function useFirstReading(listingId: number): { problem?: string } | undefined {
  const [outcome, setOutcome] = useState<{ problem?: string }>();
  useEffect(() => {
    void requestReport(listingId).then(({ success, message }) =>
      setOutcome(success ? {} : { problem: message }),
    );
  }, [listingId]);
  return outcome;
}

export function useSchema(channel: Channel, productType: string): ServerData<PropertySchema> {
  const query = new URLSearchParams({
    channel_type: channel.type,
    listing_type: productType,
    channel: String(channel.id),
  });
  return useServerData(`/api/remote-properties/update/schema?${query.toString()}`);
}
