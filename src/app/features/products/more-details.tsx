import type { ReactNode } from 'react';
import { MAX_SKU_LENGTH } from '../../../domain/sku.ts';
import type { Product } from '../../../domain/wire/product.ts';
import { useApp } from '../../data/context.tsx';
import { useQueue } from '../../data/use-queue.ts';
import { FieldRow, Form, SaveBar } from '../../forms/form.tsx';
import { wholeNumber } from '../../forms/rules.ts';
import { useForm } from '../../forms/use-form.ts';
import { showToast } from '../../state/toasts.ts';
import { Checkbox, TextField } from '../../ui/fields.tsx';
import { Card } from '../../ui/layout.tsx';
import { useSkuCheck } from './use-sku-check.ts';

const MAX_BARCODES = 20;

const codesIn = (text: string): string[] => [...new Set(text.split(/[\s,]+/).filter(Boolean))];

/** The fields that are seldom touched after a product has been set up. */
export function MoreDetails({ product }: { product: Product }): ReactNode {
  const isReadOnly = !useApp().can('ProductEdit');
  const queue = useQueue();
  const {
    brand = '',
    manufacturer = '',
    packaging = '',
    shipNote = '',
    isVirtual = false,
    barcodes = [],
    reorderQuantity = 0,
  } = product.detail;
  const count = { rules: 'required|min:0', check: wholeNumber };

  const form = useForm({
    initial: {
      sku: product.sku,
      brand,
      manufacturer,
      packaging,
      shipNote,
      isVirtual,
      barcodes: barcodes.join('\n'),
      reorderQuantity: String(reorderQuantity),
      zero_qty: String(product.zero_qty),
    },
    fields: {
      sku: { label: 'SKU', rules: 'required' },
      brand: { label: 'Brand' },
      manufacturer: { label: 'Manufacturer' },
      packaging: { label: 'Packaging' },
      shipNote: { label: 'Ship note' },
      isVirtual: { label: 'Nothing to ship' },
      barcodes: {
        label: 'Barcodes',
        check: (text) =>
          codesIn(text).length > MAX_BARCODES ? `Keep to ${MAX_BARCODES} barcodes.` : undefined,
      },
      reorderQuantity: { label: 'Reorder quantity', ...count },
      zero_qty: { label: 'Show as sold out at', ...count },
    },
    async onSubmit(_values, { barcodes: codes, reorderQuantity: reorder, zero_qty, ...rest }) {
      const changes = {
        ...rest,
        ...(codes !== undefined && { barcodes: codesIn(codes) }),
        ...(reorder !== undefined && { reorderQuantity: Number(reorder) }),
        ...(zero_qty !== undefined && { zero_qty: Number(zero_qty) }),
      };
      const success = await queue({
        label: product.sku,
        command: { name: 'product.update', args: { productId: product.id, changes } },
      });
      if (success) showToast(`${product.sku} saved.`);
      return { success };
    },
  });
  const taken = useSkuCheck(form.values.sku, product.sku);

  return (
    <Card title="More details">
      <Form form={form}>
        <FieldRow>
          <TextField
            {...form.field('sku')}
            error={form.errorAt('sku') ?? taken}
            maxLength={MAX_SKU_LENGTH}
            isReadOnly={isReadOnly}
          />
          <TextField {...form.field('brand')} maxLength={200} isReadOnly={isReadOnly} />
          <TextField {...form.field('manufacturer')} maxLength={200} isReadOnly={isReadOnly} />
        </FieldRow>
        <FieldRow>
          <TextField {...form.field('packaging')} maxLength={200} isReadOnly={isReadOnly} />
          <TextField
            {...form.field('reorderQuantity')}
            inputMode="numeric"
            isReadOnly={isReadOnly}
          />
          <TextField
            {...form.field('zero_qty')}
            inputMode="numeric"
            help="At or below this, channels get 0."
            isReadOnly={isReadOnly}
          />
        </FieldRow>
        <FieldRow>
          <TextField
            {...form.field('barcodes')}
            rows={2}
            help="One on each line."
            isReadOnly={isReadOnly}
          />
          <TextField
            {...form.field('shipNote')}
            rows={2}
            maxLength={1000}
            help="Shown to whoever packs it."
            isReadOnly={isReadOnly}
          />
        </FieldRow>
        <Checkbox
          {...form.field('isVirtual')}
          help="A download or a service. Selling it moves no stock."
          isDisabled={isReadOnly}
        />
        <SaveBar form={form} />
      </Form>
    </Card>
  );
}
