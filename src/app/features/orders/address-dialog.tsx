import { useState, type ReactNode } from 'react';
import { withCountryCode } from '../../../domain/orders/address.ts';
import { OrderStatus } from '../../../domain/orders/status.ts';
import type { Order } from '../../../domain/wire/order.ts';
import { useApp } from '../../data/context.tsx';
import { Form } from '../../forms/form.tsx';
import { SubmitRow } from '../../forms/submit-row.tsx';
import { useForm } from '../../forms/use-form.ts';
import { Banner } from '../../ui/banner.tsx';
import { Dialog } from '../../ui/overlays.tsx';
import { AddressFields } from '../settings/address-fields.tsx';
import { useDialogCall } from './use-dialog-call.ts';

export default function AddressDialog({
  order,
  onClose,
}: {
  order: Order;
  onClose: () => void;
}): ReactNode {
  const { config } = useApp();
  const call = useDialogCall(onClose);
  // The revision as the dialog opened, so that a change made meanwhile is not written over unseen.
  const [{ revision, detail }] = useState(order);
  const form = useForm({
    initial: { shippingAddress: withCountryCode(detail.shippingAddress ?? {}, config.country) },
    fields: { shippingAddress: { label: 'Address' } },
    onSubmit: (values) =>
      call('PUT', `/api/orders/${order.id}`, { ...values, revision }, 'Address saved.'),
  });

  return (
    <Dialog title="Shipping address" wide onClose={onClose}>
      <Form form={form}>
        {order.status === OrderStatus.Packed && (
          <Banner tone="warning">
            This order is packed. Saving puts it in Check, so that its slip and label are changed.
          </Banner>
        )}
        <AddressFields {...form.field('shippingAddress')} errorAt={form.errorAt} />
        <SubmitRow needsNetwork isDisabled={!form.dirty} isPending={form.submitting}>
          Save address
        </SubmitRow>
      </Form>
    </Dialog>
  );
}
