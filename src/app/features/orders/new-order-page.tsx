import { useNavigate } from '@tanstack/react-router';
import { useState, type ReactNode } from 'react';
import { endOfDay } from '../../../domain/days.ts';
import type { Address, Order } from '../../../domain/wire/order.ts';
import { newUuid } from '../../../offline/uuid.ts';
import { api } from '../../api/client.ts';
import { useApp } from '../../data/context.tsx';
import { useMirrored } from '../../data/use-mirrored.ts';
import { amount } from '../../forms/amount.ts';
import { FieldRow, Form } from '../../forms/form.tsx';
import { SubmitRow } from '../../forms/submit-row.tsx';
import { useForm, type FieldBinding, type FormState } from '../../forms/use-form.ts';
import { NotPermitted } from '../../shell/dead-ends.tsx';
import { showToast } from '../../state/toasts.ts';
import { Banner } from '../../ui/banner.tsx';
import { Switch, TextField } from '../../ui/fields.tsx';
import { Card, Muted, Page } from '../../ui/layout.tsx';
import { AddressFields } from '../settings/address-fields.tsx';
import { checkLines, DraftLines, type DraftLine } from './draft-lines.tsx';
import { orderLabel } from './use-move-orders.ts';

interface Draft {
  lines: DraftLine[];
  pickUp: boolean;
  shippingAddress: Address;
  email: string;
  shippingMethod: string;
  shippingPaid: string;
  shipBy: string;
  number: string;
  giftMessage: string;
}

const BLANK: Draft = {
  lines: [],
  pickUp: false,
  shippingAddress: {},
  email: '',
  shippingMethod: '',
  shippingPaid: '',
  shipBy: '',
  number: '',
  giftMessage: '',
};

const shipsNothing = ({ lines }: Draft): boolean =>
  lines.length > 0 && lines.every(({ product }) => product.detail.isVirtual);
const isSent = (draft: Draft): boolean => !draft.pickUp && !shipsNothing(draft);

function contactOf({ name, phone }: Address): Address | undefined {
  return name?.trim() || phone?.trim() ? { name, phone } : undefined;
}

function bodyOf(draft: Draft, timeZone: string): object {
  const { lines, pickUp, shippingAddress, shippingMethod, shippingPaid, shipBy } = draft;
  return {
    number: draft.number,
    email: draft.email || undefined,
    giftMessage: draft.giftMessage || undefined,
    shipBy: shipBy ? endOfDay(shipBy, timeZone) : undefined,
    pickUp,
    shippingAddress: isSent(draft) ? shippingAddress : contactOf(shippingAddress),
    ...(isSent(draft) && {
      shippingMethod: shippingMethod || undefined,
      shippingPaid: shippingPaid || undefined,
    }),
    lines: lines.map(({ product, quantity, price, personalisation }) => ({
      product_id: product.id,
      quantity: Number(quantity),
      price,
      personalisation,
    })),
  };
}

export function NewOrderPage(): ReactNode {
  const { can } = useApp();
  return can('OrderView') && can('ProductView') ? <NewOrder /> : <NotPermitted />;
}

function NewOrder(): ReactNode {
  const { config } = useApp();
  const navigate = useNavigate();
  const mirrored = useMirrored();
  // If the answer is lost and the form is sent again, this makes it the same order.
  const [external_id] = useState(newUuid);

  const form: FormState<Draft> = useForm({
    force: true,
    initial: BLANK,
    fields: {
      lines: { label: 'Items', check: checkLines },
      pickUp: { label: 'The customer picks it up' },
      shippingAddress: {
        label: 'Address',
        check: ({ address, city }) =>
          !isSent(form.values) || (address?.trim() && city?.trim())
            ? undefined
            : 'Give at least a street and a city, or make it a pick-up.',
      },
      email: { label: 'E-mail' },
      shippingMethod: { label: 'Shipping method' },
      shippingPaid: { label: 'Shipping paid', check: amount },
      shipBy: {
        label: 'Ship by',
        check: (day) => (/^([12]\d{3}-.*)?$/.test(day) ? undefined : 'Check the year.'),
      },
      number: { label: 'Order number' },
      giftMessage: { label: 'Gift message' },
    },
    async onSubmit(draft) {
      const body = { external_id, ...bodyOf(draft, config.timezone) };
      const result = await api<{ order: Order }>('POST', '/api/orders/manual', body);
      if (result.success) {
        await mirrored(result.order);
        showToast(`${orderLabel(result.order)} created.`);
        await navigate({ to: '/orders/$id', params: { id: String(result.order.id) } });
      }
      return result;
    },
  });
  const address = form.field('shippingAddress');
  const sent = isSent(form.values);

  return (
    <Page
      title="New Order"
      subtitle="For a sale made by phone, by e-mail or in person."
      size="narrow"
    >
      <Form form={form}>
        <DraftLines {...form.field('lines')} />
        <Card title="Customer">
          {shipsNothing(form.values) ? (
            <Muted>These items are virtual, so there is nothing to ship.</Muted>
          ) : (
            <Switch {...form.field('pickUp')} />
          )}
          {sent && address.error && <Banner tone="danger">{address.error}</Banner>}
          {sent ? (
            <AddressFields {...address} errorAt={form.errorAt} />
          ) : (
            <ContactFields {...address} />
          )}
          <TextField {...form.field('email')} type="email" autoComplete="off" />
        </Card>
        <Card title="Details">
          {sent && (
            <FieldRow>
              <TextField {...form.field('shippingMethod')} maxLength={200} />
              <TextField {...form.field('shippingPaid')} inputMode="decimal" />
            </FieldRow>
          )}
          <FieldRow>
            <TextField {...form.field('number')} maxLength={200} help="Left empty, it gets one." />
            <TextField {...form.field('shipBy')} type="date" />
          </FieldRow>
          <TextField {...form.field('giftMessage')} rows={2} maxLength={2000} />
        </Card>
        <SubmitRow needsNetwork isPending={form.submitting}>
          Create order
        </SubmitRow>
      </Form>
    </Page>
  );
}

function ContactFields({ value, onChange }: FieldBinding<Address>): ReactNode {
  return (
    <FieldRow>
      <TextField
        label="Contact name"
        value={value.name ?? ''}
        maxLength={200}
        onChange={(name) => onChange({ ...value, name })}
      />
      <TextField
        label="Phone"
        type="tel"
        value={value.phone ?? ''}
        maxLength={60}
        onChange={(phone) => onChange({ ...value, phone })}
      />
    </FieldRow>
  );
}
