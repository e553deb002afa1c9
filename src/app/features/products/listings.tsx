import { Link } from '@tanstack/react-router';
import { Plus, Settings2 } from 'lucide-react';
import { useState, type ReactNode } from 'react';
import type { Channel } from '../../../domain/wire/channel.ts';
import type { Product, ProductListing } from '../../../domain/wire/product.ts';
import { useApp } from '../../data/context.tsx';
import { useConnectedChannels } from '../../data/use-connected-channels.ts';
import { formatCount } from '../../format.ts';
import { Badge } from '../../ui/badge.tsx';
import { Button } from '../../ui/button.tsx';
import { Card, Muted, TwoLines } from '../../ui/layout.tsx';
import { Dialog } from '../../ui/overlays.tsx';
import { LinkForm, ListingForm } from './listing-forms.tsx';
import styles from './products.module.css';

function PushState({
  listing,
  channel,
}: {
  listing: ProductListing;
  channel?: Channel;
}): ReactNode {
  if (listing.fulfillment) return <Badge>Their stock</Badge>;
  if (listing.unmanaged) return <Badge tone="warning">Cannot send</Badge>;
  if (listing.disable_push || !channel?.enablePush) return <Badge>Not sending</Badge>;
  if (listing.is_push_queued) return <Badge tone="info">Sending</Badge>;
  return listing.error ? (
    <Badge tone="danger">Refused</Badge>
  ) : (
    <Badge tone="success">In sync</Badge>
  );
}

function factsOf({ quantity, max_quantity, error, unmanaged }: ProductListing): string {
  if (unmanaged) return unmanaged;
  const shown = quantity === null ? 'No quantity' : `Shows ${formatCount(quantity)}`;
  return (
    error ?? (max_quantity === undefined ? shown : `${shown}, at most ${formatCount(max_quantity)}`)
  );
}

/** Where a product is listed, and whether each channel has its figures. */
export function Listings({ product }: { product: Product }): ReactNode {
  const { can, channels, workspace } = useApp();
  const connected = useConnectedChannels();
  const [open, setOpen] = useState<ProductListing | 'new'>();
  const nameOf = ({ channel }: ProductListing): string => channels.get(channel)?.internalName ?? '';
  const close = (): void => setOpen(undefined);
  const onSaved = (): Promise<void> => workspace.synced().then(close);
  const link = can('ListingCreate') && connected.length > 0 && (
    <Button icon={Plus} aria-label="Link a listing" onPress={() => setOpen('new')}>
      Link
    </Button>
  );

  return (
    <Card title="Listings" actions={link}>
      {product.listings.length === 0 && <Muted>Not listed on any channel.</Muted>}
      {product.listings.length > 0 && (
        <ul className={styles.choices}>
          {product.listings.map((listing) => (
            <li key={listing.id}>
              <TwoLines second={factsOf(listing)}>
                {channels.get(listing.channel)?.hasProperties &&
                can('ListingReportView', 'ListingEdit') ? (
                  <Link
                    to="/products/$product/listings/$channel/remote-properties"
                    params={{ product: String(product.id), channel: String(listing.channel) }}
                    search={{ listing: listing.id }}
                  >
                    {nameOf(listing)}
                  </Link>
                ) : (
                  nameOf(listing)
                )}
              </TwoLines>
              {listing.has_remote_issues && <Badge tone="warning">Issues</Badge>}
              <PushState listing={listing} channel={channels.get(listing.channel)} />
              {can('ListingEdit', 'ListingDelete') && (
                <Button
                  variant="quiet"
                  icon={Settings2}
                  aria-label={`Listing on ${nameOf(listing)}`}
                  onPress={() => setOpen(listing)}
                />
              )}
            </li>
          ))}
        </ul>
      )}
      {open && (
        <Dialog
          title={open === 'new' ? 'Link a listing' : `Listing on ${nameOf(open)}`}
          onClose={close}
        >
          {open === 'new' ? (
            <LinkForm product={product} channels={connected} onSaved={onSaved} />
          ) : (
            <ListingForm listing={open} onSaved={onSaved} />
          )}
        </Dialog>
      )}
    </Card>
  );
}
