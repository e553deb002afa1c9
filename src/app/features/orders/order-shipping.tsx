import { Plus } from 'lucide-react';
import { useState, type ReactNode } from 'react';
import type { Address, Order } from '../../../domain/wire/order.ts';
import { newUuid } from '../../../offline/uuid.ts';
import { useQueue } from '../../data/use-queue.ts';
import { Form, FormActions } from '../../forms/form.tsx';
import { useForm } from '../../forms/use-form.ts';
import { Banner } from '../../ui/banner.tsx';
import { Button } from '../../ui/button.tsx';
import { TextField } from '../../ui/fields.tsx';
import { Card, Facts, Muted } from '../../ui/layout.tsx';
import { Dialog } from '../../ui/overlays.tsx';
import { recipientOf } from './order-parts.tsx';
import { orderLabel } from './use-move-orders.ts';

const CONFIRMATIONS = {
  due: 'The channel is about to be told.',
  sent: 'The channel has been told.',
};

function addressLines({
  name,
  company,
  address,
  address2,
  city,
  state,
  postalCode,
  country,
  phone,
}: Address): string[] {
  const town = [city, [state, postalCode].filter(Boolean).join(' ')].filter(Boolean).join(', ');
  return [name, company, address, address2, town, country, phone].filter((line): line is string =>
    Boolean(line),
  );
}

export function OrderShipping({ order }: { order: Order }): ReactNode {
  const { shippingAddress, shippingMethod, tracking } = order.detail;
  const [adding, setAdding] = useState(false);

  return (
    <>
      <Card title="Ship to">
        <div>
          {shippingAddress
            ? addressLines(shippingAddress).map((line, index) => <div key={index}>{line}</div>)
            : recipientOf(order)}
        </div>
        {shippingMethod && <Facts items={[['Method', shippingMethod]]} />}
      </Card>
      <Card title="Tracking">
        {tracking.length > 0 &&
          tracking.map(({ client_id, carrier, number }) => (
            <Facts key={client_id} items={[[carrier ?? 'Tracking number', number]]} />
          ))}
        {order.confirmation === 'failed' && (
          <Banner tone="danger" title="The channel was not told">
            {order.confirmation_error}
          </Banner>
        )}
        {(order.confirmation === 'due' || order.confirmation === 'sent') && (
          <Muted>{CONFIRMATIONS[order.confirmation]}</Muted>
        )}
        <Button icon={Plus} onPress={() => setAdding(true)}>
          Add tracking number
        </Button>
      </Card>
      {adding && <TrackingDialog order={order} onClose={() => setAdding(false)} />}
    </>
  );
}

function TrackingDialog({ order, onClose }: { order: Order; onClose: () => void }): ReactNode {
  const queue = useQueue();
  const form = useForm({
    initial: { number: '', carrier: '' },
    fields: {
      number: { label: 'Tracking number', rules: 'required' },
      carrier: { label: 'Carrier' },
    },
    async onSubmit({ number, carrier }) {
      const args = {
        orderId: order.id,
        client_id: newUuid(),
        number: number.trim(),
        carrier: carrier.trim() || undefined,
      };
      const success = await queue({
        label: orderLabel(order),
        command: { name: 'order.addTracking', args },
      });
      if (success) onClose();
      return { success };
    },
  });

  return (
    <Dialog title="Add tracking number" onClose={onClose}>
      <Form form={form}>
        <TextField {...form.field('number')} maxLength={100} autoComplete="off" autoFocus />
        <TextField {...form.field('carrier')} maxLength={100} placeholder="USPS" />
        <FormActions>
          <Button type="submit" variant="primary">
            Add number
          </Button>
        </FormActions>
      </Form>
    </Dialog>
  );
}
