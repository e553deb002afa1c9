import { Link } from '@tanstack/react-router';
import { Plus, Settings2 } from 'lucide-react';
import { useState, type ReactNode } from 'react';
import type { Channel } from '../../../domain/wire/channel.ts';
import type { Product, ProductListing } from '../../../domain/wire/product.ts';
import { api } from '../../api/client.ts';
import { OnlineButton, ServerButton } from '../../api/server-button.tsx';
import { useApp } from '../../data/context.tsx';
import { useConnectedChannels } from '../../data/use-connected-channels.ts';
import { formatCount } from '../../format.ts';
import { Form, FormActions } from '../../forms/form.tsx';
import { wholeNumber } from '../../forms/rules.ts';
import { useForm } from '../../forms/use-form.ts';
import { Badge } from '../../ui/badge.tsx';
import { Button } from '../../ui/button.tsx';
import { Select, Switch, TextField } from '../../ui/fields.tsx';
import { Card, Facts, Muted, TwoLines } from '../../ui/layout.tsx';
import { Dialog } from '../../ui/overlays.tsx';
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

interface FormProps {
  onSaved: () => Promise<void>;
}

function LinkForm({
  product,
  channels,
  onSaved,
}: FormProps & { product: Product; channels: Channel[] }): ReactNode {
  const form = useForm({
    initial: { channel: String(channels[0]?.id), locator: '' },
    fields: { channel: { label: 'Channel' }, locator: { label: 'Listing ID', rules: 'required' } },
    async onSubmit({ channel, locator }) {
      const body = { channel: Number(channel), locator };
      const result = await api('POST', `/api/product/${product.id}/listings`, body);
      if (result.success) await onSaved();
      return result;
    },
  });
  return (
    <Form form={form}>
      <Select
        {...form.field('channel')}
        options={channels.map(({ id, internalName }) => ({
          value: String(id),
          label: internalName,
        }))}
      />
      <TextField
        {...form.field('locator')}
        maxLength={200}
        help={`What the channel calls a listing that it already has. It is then sent the quantity of ${product.sku}.`}
        autoComplete="off"
      />
      <FormActions>
        <OnlineButton type="submit" variant="primary" isPending={form.submitting}>
          Link listing
        </OnlineButton>
      </FormActions>
    </Form>
  );
}

function ListingForm({ listing, onSaved }: FormProps & { listing: ProductListing }): ReactNode {
  const { can } = useApp();
  const path = `/api/product-listings/${listing.id}`;
  const form = useForm({
    initial: { sends: !listing.disable_push, max_quantity: String(listing.max_quantity ?? '') },
    fields: {
      sends: { label: 'Send quantity and price' },
      max_quantity: { label: 'Show at most', rules: 'min:0', check: wholeNumber },
    },
    // Saving also sends a refused listing again.
    force: true,
    async onSubmit({ sends, max_quantity }) {
      const result = await api('PUT', path, {
        disable_push: !sends,
        max_quantity: max_quantity.trim() === '' ? null : Number(max_quantity),
      });
      if (result.success) await onSaved();
      return result;
    },
  });
  const isReadOnly = !can('ListingEdit');

  return (
    <Form form={form}>
      <Facts items={[['Listing ID', listing.locator]]} />
      <Switch {...form.field('sends')} isDisabled={isReadOnly} />
      <TextField
        {...form.field('max_quantity')}
        inputMode="numeric"
        help="If empty, the channel's own maximum holds."
        isReadOnly={isReadOnly}
      />
      {can('ListingDelete') && (
        <Muted>An unlinked listing stays on sale with its last quantity.</Muted>
      )}
      <FormActions>
        {can('ListingDelete') && (
          <ServerButton
            variant="danger"
            call={() => api('DELETE', path)}
            onSuccess={() => void onSaved()}
          >
            Unlink
          </ServerButton>
        )}
        {!isReadOnly && (
          <OnlineButton type="submit" variant="primary" isPending={form.submitting}>
            {listing.error ? 'Save and send again' : 'Save listing'}
          </OnlineButton>
        )}
      </FormActions>
    </Form>
  );
}
