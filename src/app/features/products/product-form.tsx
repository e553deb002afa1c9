import type { ReactNode } from 'react';
import { PRODUCT_STATUS_NAMES } from '../../../domain/products/status.ts';
import type { Product } from '../../../domain/wire/product.ts';
import { useApp } from '../../data/context.tsx';
import { amount } from '../../forms/amount.ts';
import { FieldRow, Form, SaveBar } from '../../forms/form.tsx';
import { wholeNumber } from '../../forms/rules.ts';
import { useForm } from '../../forms/use-form.ts';
import { Select, TextField } from '../../ui/fields.tsx';
import { Card } from '../../ui/layout.tsx';
import { useSaveProduct } from './use-save-product.ts';

const STATUS_OPTIONS = Object.values(PRODUCT_STATUS_NAMES).map((name) => ({
  value: name,
  label: name,
}));

export function ProductForm({ product }: { product: Product }): ReactNode {
  const { can } = useApp();
  const save = useSaveProduct(product);
  const form = useForm({
    initial: {
      title: product.title,
      status: PRODUCT_STATUS_NAMES[product.status],
      location: product.detail.location ?? '',
      price: product.price ?? '',
      cost: product.cost ?? '',
      threshold: String(product.threshold),
    },
    fields: {
      title: {
        label: 'Title',
        rules: 'required',
        check: (title) => (title.trim() ? undefined : 'A product needs a title.'),
      },
      status: { label: 'Status' },
      location: { label: 'Location' },
      price: { label: 'Price', check: amount },
      cost: { label: 'Cost', check: amount },
      threshold: { label: 'Low-stock level', rules: 'required|min:0', check: wholeNumber },
    },
    onSubmit(_values, { price, cost, threshold, ...texts }) {
      const changes = {
        ...texts,
        ...(price !== undefined && { price: price || null }),
        ...(cost !== undefined && { cost: cost || null }),
        ...(threshold !== undefined && { threshold: Number(threshold) }),
      };
      return save(changes);
    },
  });
  const isReadOnly = !can('ProductEdit');

  return (
    <Card title="Details">
      <Form form={form}>
        <TextField {...form.field('title')} maxLength={500} isReadOnly={isReadOnly} />
        <FieldRow>
          <Select {...form.field('status')} options={STATUS_OPTIONS} disabled={isReadOnly} />
          <TextField {...form.field('location')} maxLength={100} isReadOnly={isReadOnly} />
          <TextField {...form.field('threshold')} inputMode="numeric" isReadOnly={isReadOnly} />
        </FieldRow>
        <FieldRow>
          {can('PriceView') && (
            <TextField
              {...form.field('price')}
              inputMode="decimal"
              isReadOnly={!can('PriceEdit') || product.base_calc_id !== undefined}
              help={product.base_calc_id && 'Set by its calculator.'}
            />
          )}
          {can('CostView') && (
            <TextField
              {...form.field('cost')}
              inputMode="decimal"
              isReadOnly={!can('CostEdit') || product.cost_calc_id !== undefined}
              help={product.cost_calc_id && 'Set by its calculator.'}
            />
          )}
        </FieldRow>
        <SaveBar form={form} />
      </Form>
    </Card>
  );
}
