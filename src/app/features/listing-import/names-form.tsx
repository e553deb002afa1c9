import type { ReactNode } from 'react';
import { MAX_SKU_LENGTH } from '../../../domain/products/sku.ts';
import type { Overrides, RemoteListing } from '../../../domain/wire/remote-listing.ts';
import type { Failure } from '../../api/client.ts';
import { FieldRow, Form } from '../../forms/form.tsx';
import { SubmitRow } from '../../forms/submit-row.tsx';
import { useForm } from '../../forms/use-form.ts';
import { TextField } from '../../ui/fields.tsx';
import { useSkuCheck } from '../products/use-sku-check.ts';

interface Props {
  listing: RemoteListing;
  /** Names that were chosen before. */
  chosen?: Overrides;
  submitLabel: string;
  onSubmit: (names: Overrides) => Promise<Failure | { success: boolean }>;
}

/** The SKU and title of a product that is to be made from a listing. */
export function NamesForm({ listing, chosen, submitLabel, onSubmit }: Props): ReactNode {
  const { sku = listing.sku ?? '', title = listing.title } = chosen ?? listing.import ?? {};
  const form = useForm({
    initial: { sku, title },
    fields: { sku: { label: 'SKU' }, title: { label: 'Title', rules: 'required' } },
    force: true,
    onSubmit: (names) => onSubmit({ sku: names.sku.trim() || undefined, title: names.title }),
  });
  const taken = useSkuCheck(form.values.sku);
  const skuField = form.field('sku');

  return (
    <Form form={form} guarded={false}>
      <FieldRow>
        <TextField
          {...skuField}
          error={skuField.error ?? taken}
          placeholder={listing.sku ?? 'Made from the title'}
          maxLength={MAX_SKU_LENGTH}
          autoComplete="off"
        />
        <TextField {...form.field('title')} maxLength={500} />
      </FieldRow>
      <SubmitRow needsNetwork isPending={form.submitting}>
        {submitLabel}
      </SubmitRow>
    </Form>
  );
}
