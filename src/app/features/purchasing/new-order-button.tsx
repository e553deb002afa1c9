import { useNavigate } from '@tanstack/react-router';
import { Plus } from 'lucide-react';
import { useState, type ReactNode } from 'react';
import { readVendors } from '../../../offline/purchasing.ts';
import { OnlineButton } from '../../api/server-button.tsx';
import { useApp, useMirror } from '../../data/context.tsx';
import { Form, FormActions } from '../../forms/form.tsx';
import { SubmitRow } from '../../forms/submit-row.tsx';
import { useForm } from '../../forms/use-form.ts';
import { LinkButton } from '../../ui/button.tsx';
import { Select, TextField } from '../../ui/fields.tsx';
import { Dialog } from '../../ui/overlays.tsx';
import { useOrderCall } from './use-order-call.ts';

export function NewOrderButton({ vendorId }: { vendorId?: number }): ReactNode {
  const { can } = useApp();
  const [open, setOpen] = useState(false);
  if (!can('PurchaseCreate') || !can('PurchaseView') || !can('VendorView')) return null;
  return (
    <>
      <OnlineButton variant="primary" icon={Plus} onPress={() => setOpen(true)}>
        New purchase order
      </OnlineButton>
      {open && (
        <Dialog title="New purchase order" onClose={() => setOpen(false)}>
          <NewOrderForm vendorId={vendorId} />
        </Dialog>
      )}
    </>
  );
}

function NewOrderForm({ vendorId }: { vendorId?: number }): ReactNode {
  const navigate = useNavigate();
  const call = useOrderCall();
  const vendors = useMirror(readVendors, []);
  const form = useForm({
    initial: { vendor_id: String(vendorId ?? vendors?.[0]?.id ?? ''), po_number: '' },
    fields: {
      vendor_id: { label: 'Vendor', rules: 'required' },
      po_number: { label: 'PO number' },
    },
    force: true,
    async onSubmit({ vendor_id, po_number }) {
      const body = { vendor_id: Number(vendor_id), po_number: po_number.trim() || undefined };
      const result = await call('POST', '/api/purchase-orders', body);
      if (result.success) {
        await navigate({
          to: '/products/purchase-orders/$id',
          params: { id: String(result.purchaseOrder.id) },
        });
      }
      return result;
    },
  });

  if (vendors?.length === 0) {
    return (
      <>
        <p>An order goes to a vendor, and there is none yet.</p>
        <FormActions>
          <LinkButton variant="primary" to="/products/vendors">
            Go to vendors
          </LinkButton>
        </FormActions>
      </>
    );
  }
  return (
    <Form form={form}>
      <Select
        {...form.field('vendor_id')}
        options={(vendors ?? []).map(({ id, name }) => ({ value: String(id), label: name }))}
      />
      <TextField {...form.field('po_number')} help="Leave it empty to get the next number." />
      <SubmitRow isPending={form.submitting}>Create order</SubmitRow>
    </Form>
  );
}
