import type { ReactNode } from 'react';
import { MAX_SKU_LENGTH } from '../../../domain/products/sku.ts';
import type { Product } from '../../../domain/wire/product.ts';
import { useApp } from '../../data/context.tsx';
import { decimal } from '../../forms/amount.ts';
import { FieldRow, Form, SaveBar } from '../../forms/form.tsx';
import { wholeNumber } from '../../forms/rules.ts';
import { useForm } from '../../forms/use-form.ts';
import { Checkbox, Select, TextField } from '../../ui/fields.tsx';
import { Card } from '../../ui/layout.tsx';
import { useSaveProduct } from './use-save-product.ts';
import { useSkuCheck } from './use-sku-check.ts';

const MAX_BARCODES = 20;
const MAX_BARCODE_LENGTH = 100;
const UNIT_OPTIONS = ['lb', 'oz', 'kg', 'g'].map((unit) => ({ value: unit, label: unit }));
const COUNT = { rules: 'required|min:0', check: wholeNumber };

const codesIn = (text: string): string[] => [...new Set(text.split(/[\s,]+/).filter(Boolean))];

function barcodesProblem(text: string): string | undefined {
  const codes = codesIn(text);
  if (codes.length > MAX_BARCODES) return `Keep to ${MAX_BARCODES} barcodes.`;
  return codes.some(({ length }) => length > MAX_BARCODE_LENGTH)
    ? `A barcode has at most ${MAX_BARCODE_LENGTH} characters.`
    : undefined;
}

/** The fields that are seldom touched after a product has been set up. */
export function MoreDetails({ product }: { product: Product }): ReactNode {
  const isReadOnly = !useApp().can('ProductEdit');
  const save = useSaveProduct(product);
  const { detail } = product;

  const form = useForm({
    initial: {
      sku: product.sku,
      brand: detail.brand ?? '',
      manufacturer: detail.manufacturer ?? '',
      description: detail.description ?? '',
      barcodes: detail.barcodes?.join('\n') ?? '',
      reorderQuantity: String(detail.reorderQuantity ?? 0),
      zero_qty: String(product.zero_qty),
    },
    fields: {
      // The server would refuse the other fields along with a bad SKU, after the form had let go of them.
      sku: {
        label: 'SKU',
        rules: 'required',
        check: (sku): string | undefined => (sku.trim() ? taken : 'A product needs a SKU.'),
      },
      brand: { label: 'Brand' },
      manufacturer: { label: 'Manufacturer' },
      description: { label: 'Description' },
      barcodes: { label: 'Barcodes', check: barcodesProblem },
      reorderQuantity: { label: 'Reorder quantity', ...COUNT },
      zero_qty: { label: 'Show as sold out at', ...COUNT },
    },
    onSubmit: (_values, { barcodes, reorderQuantity, zero_qty, ...texts }) =>
      save({
        ...texts,
        ...(barcodes !== undefined && { barcodes: codesIn(barcodes) }),
        ...(reorderQuantity !== undefined && { reorderQuantity: Number(reorderQuantity) }),
        ...(zero_qty !== undefined && { zero_qty: Number(zero_qty) }),
      }),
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
          <TextField
            {...form.field('barcodes')}
            rows={2}
            help="One on each line."
            isReadOnly={isReadOnly}
          />
          <TextField
            {...form.field('reorderQuantity')}
            help="The least that a reorder suggestion asks for."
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
        <TextField
          {...form.field('description')}
          rows={2}
          maxLength={2000}
          isReadOnly={isReadOnly}
        />
        <SaveBar form={form} />
      </Form>
    </Card>
  );
}

export function ShippingDetails({ product }: { product: Product }): ReactNode {
  const isReadOnly = !useApp().can('ProductEdit');
  const save = useSaveProduct(product);
  const { detail } = product;

  const form = useForm({
    initial: {
      weight: String(detail.weight ?? ''),
      weightUnit: detail.weightUnit ?? 'lb',
      packageQuantity: String(detail.packageQuantity ?? 1),
      packaging: detail.packaging ?? '',
      shipNote: detail.shipNote ?? '',
      isVirtual: detail.isVirtual ?? false,
    },
    fields: {
      weight: { label: 'Weight', rules: 'min:0|max:1000000000', check: decimal },
      weightUnit: { label: 'Weight unit' },
      packageQuantity: {
        label: 'Package quantity',
        rules: 'required|min:1|max:1000000',
        check: wholeNumber,
      },
      packaging: { label: 'Packaging' },
      shipNote: { label: 'Ship note' },
      isVirtual: { label: 'Nothing to ship' },
    },
    onSubmit: (_values, { weight, packageQuantity, ...rest }) =>
      save({
        ...rest,
        ...(weight !== undefined && { weight: weight.trim() === '' ? null : Number(weight) }),
        ...(packageQuantity !== undefined && { packageQuantity: Number(packageQuantity) }),
      }),
  });

  const unit = form.field('weightUnit');

  return (
    <Card title="Shipping">
      <Form form={form}>
        <FieldRow>
          <TextField {...form.field('weight')} inputMode="decimal" isReadOnly={isReadOnly} />
          <Select
            {...unit}
            options={UNIT_OPTIONS}
            onChange={(chosen) => unit.onChange(chosen as typeof unit.value)}
            disabled={isReadOnly}
          />
          <TextField
            {...form.field('packageQuantity')}
            inputMode="numeric"
            isReadOnly={isReadOnly}
          />
        </FieldRow>
        <FieldRow>
          <TextField {...form.field('packaging')} maxLength={200} isReadOnly={isReadOnly} />
          <TextField
            {...form.field('shipNote')}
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
