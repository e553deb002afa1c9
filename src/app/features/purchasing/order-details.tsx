import type { ReactNode } from 'react';
import type { PurchaseOrder } from '../../../domain/wire/purchasing.ts';
import { readVendors } from '../../../offline/purchasing.ts';
import { useApp, useMirror } from '../../data/context.tsx';
import { FieldRow, Form, SaveBar } from '../../forms/form.tsx';
import { useForm } from '../../forms/use-form.ts';
import { showToast } from '../../state/toasts.ts';
import { Select, TextField } from '../../ui/fields.tsx';
import { Card } from '../../ui/layout.tsx';
import { useOrderCall } from './use-order-call.ts';

export function OrderDetails({ order }: { order: PurchaseOrder }): ReactNode {
  const isReadOnly = !useApp().can('PurchaseEdit');
  const call = useOrderCall();
  const known = useMirror(readVendors, []);
  const vendors = known?.length ? known : [{ id: order.vendor_id, name: order.vendor_name }];
  const form = useForm({
    initial: {
      vendor_id: String(order.vendor_id),
      po_number: order.po_number,
      ordered_on: order.ordered_on,
      expected_on: order.expected_on ?? '',
      notes: order.notes,
    },
    fields: {
      vendor_id: { label: 'Vendor' },
      po_number: { label: 'PO number', rules: 'required' },
      ordered_on: { label: 'Ordered on', rules: 'required' },
      expected_on: { label: 'Expected on' },
      notes: { label: 'Notes for the vendor' },
    },
    async onSubmit(_values, { vendor_id, expected_on, ...texts }) {
      const result = await call('PUT', `/api/purchase-orders/${order.id}`, {
        ...texts,
        ...(vendor_id !== undefined && { vendor_id: Number(vendor_id) }),
        ...(expected_on !== undefined && { expected_on: expected_on || null }),
      });
      if (result.success) showToast(`${result.purchaseOrder.po_number} saved.`);
      return result;
    },
  });

  return (
    <Card title="Details">
      <Form form={form}>
        <Select
          {...form.field('vendor_id')}
          options={vendors.map(({ id, name }) => ({ value: String(id), label: name }))}
          disabled={isReadOnly}
        />
        <TextField {...form.field('po_number')} isReadOnly={isReadOnly} />
        <FieldRow>
          <TextField {...form.field('ordered_on')} type="date" isReadOnly={isReadOnly} />
          <TextField {...form.field('expected_on')} type="date" isReadOnly={isReadOnly} />
        </FieldRow>
        <TextField {...form.field('notes')} rows={3} isReadOnly={isReadOnly} />
        <SaveBar form={form} />
      </Form>
    </Card>
  );
}
