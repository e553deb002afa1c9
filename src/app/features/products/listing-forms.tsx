import type { ReactNode } from 'react';
import type { Channel } from '../../../domain/wire/channel.ts';
import type { Product, ProductListing } from '../../../domain/wire/product.ts';
import { api } from '../../api/client.ts';
import { OnlineButton, ServerButton } from '../../api/server-button.tsx';
import { useApp } from '../../data/context.tsx';
import { Form, FormActions } from '../../forms/form.tsx';
import { wholeNumber } from '../../forms/rules.ts';
import { SubmitRow } from '../../forms/submit-row.tsx';
import { useForm } from '../../forms/use-form.ts';
import { Select, Switch, TextField } from '../../ui/fields.tsx';
import { Facts, Muted } from '../../ui/layout.tsx';

interface FormProps {
  onSaved: () => Promise<void>;
}

export function LinkForm({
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
      <SubmitRow needsNetwork isPending={form.submitting}>
        Link listing
      </SubmitRow>
    </Form>
  );
}

export function ListingForm({
  listing,
  onSaved,
}: FormProps & { listing: ProductListing }): ReactNode {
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
