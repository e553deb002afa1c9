import type { ReactNode } from 'react';
import type { Vendor } from '../../../domain/wire/purchasing.ts';
import { api } from '../../api/client.ts';
import { useApp } from '../../data/context.tsx';
import { useMirrored } from '../../data/use-mirrored.ts';
import { FieldRow, Form, SaveBar } from '../../forms/form.tsx';
import { wholeNumber } from '../../forms/rules.ts';
import { SubmitRow } from '../../forms/submit-row.tsx';
import { useForm } from '../../forms/use-form.ts';
import { TextField } from '../../ui/fields.tsx';

const BLANK = {
  name: '',
  contact: '',
  email: '',
  phone: '',
  fax: '',
  website: '',
  address: '',
  notes: '',
};

interface Props {
  /** Without one, the form creates a vendor. */
  vendor?: Vendor;
  onSaved: (vendor: Vendor) => void;
}

export function VendorForm({ vendor, onSaved }: Props): ReactNode {
  const isReadOnly = !useApp().can(vendor ? 'VendorEdit' : 'VendorCreate');
  const mirrored = useMirrored();
  const form = useForm<typeof BLANK & { lead_time: string }>({
    initial: { ...(vendor ?? BLANK), lead_time: String(vendor?.lead_time ?? 0) },
    fields: {
      name: { label: 'Name', rules: 'required' },
      contact: { label: 'Contact' },
      email: { label: 'E-mail' },
      phone: { label: 'Phone' },
      fax: { label: 'Fax' },
      website: { label: 'Website' },
      address: { label: 'Address' },
      lead_time: { label: 'Lead time in days', rules: 'required|min:0', check: wholeNumber },
      notes: { label: 'Notes' },
    },
    async onSubmit(_values, { lead_time, ...texts }) {
      const body = { ...texts, ...(lead_time !== undefined && { lead_time: Number(lead_time) }) };
      const result = await (vendor
        ? api<{ vendor: Vendor }>('PUT', `/api/vendors/${vendor.id}`, body)
        : api<{ vendor: Vendor }>('POST', '/api/vendors', body));
      if (result.success) {
        await mirrored(result.vendor);
        onSaved(result.vendor);
      }
      return result;
    },
  });

  return (
    <Form form={form}>
      <FieldRow>
        <TextField {...form.field('name')} isReadOnly={isReadOnly} autoFocus={!vendor} />
        <TextField {...form.field('lead_time')} isReadOnly={isReadOnly} inputMode="numeric" />
      </FieldRow>
      <FieldRow>
        <TextField {...form.field('contact')} isReadOnly={isReadOnly} />
        <TextField {...form.field('email')} isReadOnly={isReadOnly} type="email" />
      </FieldRow>
      <FieldRow>
        <TextField {...form.field('phone')} isReadOnly={isReadOnly} type="tel" />
        <TextField {...form.field('fax')} isReadOnly={isReadOnly} type="tel" />
        <TextField {...form.field('website')} isReadOnly={isReadOnly} inputMode="url" />
      </FieldRow>
      <TextField {...form.field('address')} isReadOnly={isReadOnly} rows={2} />
      <TextField {...form.field('notes')} isReadOnly={isReadOnly} rows={2} />
      {vendor ? (
        <SaveBar form={form} />
      ) : (
        <SubmitRow isPending={form.submitting}>Create vendor</SubmitRow>
      )}
    </Form>
  );
}
