import type { ReactNode } from 'react';
import { fieldValue } from '../../../domain/products/custom-values.ts';
import type { Product } from '../../../domain/wire/product.ts';
import { useApp } from '../../data/context.tsx';
import { decimal } from '../../forms/amount.ts';
import { FieldRow, Form, SaveBar } from '../../forms/form.tsx';
import { useForm, type FieldSpec } from '../../forms/use-form.ts';
import { Checkbox, TextField } from '../../ui/fields.tsx';
import { Card } from '../../ui/layout.tsx';
import { useSaveProduct } from './use-save-product.ts';

/** Keeps a field called `constructor` from meeting what every object has. */
const PREFIX = 'custom_fields.';

/** The product's values for the account's own fields, the primary ones first. */
export function CustomFields({ product }: { product: Product }): ReactNode {
  const { can, config } = useApp();
  const save = useSaveProduct(product);
  const shown = config.custom_product_fields
    .filter(({ primary, other }) => primary || other)
    .toSorted((a, b) => Number(b.primary) - Number(a.primary));

  const initial: Record<string, string> = {};
  const fields: Record<string, FieldSpec<string>> = {};
  for (const { form_id, label, type, currency } of shown) {
    initial[PREFIX + form_id] = fieldValue(product.custom_fields, form_id) ?? '';
    fields[PREFIX + form_id] = {
      label: (label || form_id) + (currency ? ` (${config.currency})` : ''),
      check: type === 'number' ? decimal : undefined,
    };
  }
  const form = useForm({
    initial,
    fields,
    onSubmit(_values, changed) {
      const custom_fields = Object.fromEntries(
        Object.entries(changed).map(([name, value = '']) => [name.slice(PREFIX.length), value]),
      );
      return save({ custom_fields });
    },
  });
  if (shown.length === 0) return null;

  const isReadOnly = !can('ProductEdit');
  const inputs = shown.map(({ form_id, type }) => {
    const field = form.field(PREFIX + form_id);
    if (type === 'checkbox') {
      return (
        <Checkbox
          key={form_id}
          {...field}
          value={field.value === '1'}
          onChange={(on) => field.onChange(on ? '1' : '')}
          isDisabled={isReadOnly}
        />
      );
    }
    return (
      <TextField
        key={form_id}
        {...field}
        type={type === 'date' ? 'date' : 'text'}
        inputMode={type === 'number' ? 'decimal' : undefined}
        maxLength={500}
        isReadOnly={isReadOnly}
      />
    );
  });
  return (
    <Card title="Custom fields">
      <Form form={form}>
        <FieldRow>{inputs}</FieldRow>
        <SaveBar form={form} />
      </Form>
    </Card>
  );
}
