import { Plus } from 'lucide-react';
import { useState, type ReactNode } from 'react';
import { cleanShippingMethod } from '../../../domain/orders/shipping-method.ts';
import { isOpen, OrderStatus } from '../../../domain/orders/status.ts';
import type { Order } from '../../../domain/wire/order.ts';
import { newUuid } from '../../../offline/uuid.ts';
import { useApp } from '../../data/context.tsx';
import { useQueue } from '../../data/use-queue.ts';
import { formatDateTime } from '../../format.ts';
import { Form } from '../../forms/form.tsx';
import { SubmitRow } from '../../forms/submit-row.tsx';
import { useForm } from '../../forms/use-form.ts';
import { Banner } from '../../ui/banner.tsx';
import { Button } from '../../ui/button.tsx';
import { TextField } from '../../ui/fields.tsx';
import { Card, Facts, Inline, Muted } from '../../ui/layout.tsx';
import { Dialog } from '../../ui/overlays.tsx';
import { Deadline } from './deadline.tsx';
import { RefusedShipmentButtons } from './order-buttons.tsx';
import { orderLabel } from './use-move-orders.ts';

export function OrderShipping({ order }: { order: Order }): ReactNode {
  const { config, channels } = useApp();
  const [adding, setAdding] = useState(false);
  const { shippingMethod, shipBy, shipAfter, fulfilledBy, tracking } = order.detail;
  const method = cleanShippingMethod(shippingMethod, config.shipping_method_rules);
  const when = (at: string): string => formatDateTime(at, config.timezone);
  const facts: [string, ReactNode][] = [
    ['Method', method && <span title={shippingMethod ?? undefined}>{method}</span>],
    ['Fulfilled by', fulfilledBy === 'marketplace' && "The marketplace's warehouse"],
    ['Ship after', shipAfter && when(shipAfter)],
    ['Ship by', shipBy && <Deadline order={order} />],
    ['Shipped', order.shipped_at && when(order.shipped_at)],
    [
      'Tracking',
      tracking.length > 0 &&
        tracking.map(({ client_id, carrier, number }) => (
          <div key={client_id}>
            {carrier} {number}
          </div>
        )),
    ],
  ];
  const known = facts.filter(([, value]) => Boolean(value));

  return (
    <Card title="Shipping">
      {known.length > 0 && <Facts items={known} />}
      {channels.get(order.channel)?.hidden === false && <ChannelKnows order={order} />}
      <Button icon={Plus} onPress={() => setAdding(true)}>
        Add tracking number
      </Button>
      {adding && <TrackingDialog order={order} onClose={() => setAdding(false)} />}
    </Card>
  );
}

/** Whether the channel has the shipment and its tracking. */
function ChannelKnows({ order }: { order: Order }): ReactNode {
  const { confirmation, status, shipped_at, detail } = order;
  if (confirmation === 'failed')
    return (
      <Banner
        tone="danger"
        title="The channel was not told"
        action={
          status === OrderStatus.Shipped && (
            <Inline>
              <RefusedShipmentButtons order={order} />
            </Inline>
          )
        }
      >
        {order.confirmation_error}
      </Banner>
    );
  if (confirmation === 'due' && order.confirmation_error !== null)
    return (
      <Muted>
        The last try failed, and the channel will be told again. {order.confirmation_error}
      </Muted>
    );
  if (confirmation === 'due') return <Muted>The channel is about to be told.</Muted>;
  if (confirmation === 'sent') return <Muted>The channel has been told.</Muted>;
  if (isOpen(status))
    return detail.tracking.length > 0 && <Muted>The channel is told when the order ships.</Muted>;
  return (
    shipped_at !== null &&
    status !== OrderStatus.Cancelled && <Muted>The channel reported this shipment.</Muted>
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
        <SubmitRow>Add number</SubmitRow>
      </Form>
    </Dialog>
  );
}
