import type { ReactNode } from 'react';
import { CalculationType } from '../../../domain/pricing/calculation-type.ts';
import { pricerFor } from '../../../domain/pricing/pricer.ts';
import { withChanges, type QueuedChanges } from '../../../domain/products/changes.ts';
import { fieldValue } from '../../../domain/products/custom-values.ts';
import type { Product } from '../../../domain/wire/product.ts';
import { useApp } from '../../data/context.tsx';
import { formatAmount } from '../../format.ts';
import { decimal } from '../../forms/amount.ts';
import { FieldRow, Form, SaveBar } from '../../forms/form.tsx';
import { useForm, type FieldSpec } from '../../forms/use-form.ts';
import { Banner } from '../../ui/banner.tsx';
import { Select, TextField } from '../../ui/fields.tsx';
import { Card } from '../../ui/layout.tsx';
import { useSaveProduct } from '../products/use-save-product.ts';
import { usePricingRules, useSeesInputs, type SavedRules } from './use-pricing-rules.ts';

/** Leads a calculator field's name in the form, where it must not meet a built-in one. */
const OWN = 'calc_fields.';

type Values = Record<string, string>;

/** On a product's page: its calculators, and the values that they read. */
export function ProductPricing({ product }: { product: Product }): ReactNode {
  const { can } = useApp();
  const rules = usePricingRules();
  const unused = rules?.calculations.length === 0 && rules.custom_calc_fields.length === 0;
  return (
    rules && can('CalculatorView') && !unused && <PricingForm product={product} rules={rules} />
  );
}

function changesOf(changed: Partial<Values>): QueuedChanges {
  const { cost_calc_id, base_calc_id } = changed;
  const own = Object.entries(changed).filter(([name]) => name.startsWith(OWN));
  return {
    ...(cost_calc_id !== undefined && { cost_calc_id: Number(cost_calc_id) || null }),
    ...(base_calc_id !== undefined && { base_calc_id: Number(base_calc_id) || null }),
    ...(own.length > 0 && {
      calc_fields: Object.fromEntries(
        own.map(([name, value = '']) => [name.slice(OWN.length), value]),
      ),
    }),
  };
}

function PricingForm({ product, rules }: { product: Product; rules: SavedRules }): ReactNode {
  const { can, config } = useApp();
  const save = useSaveProduct(product);
  const seesInputs = useSeesInputs();
  const ownFields = rules.custom_calc_fields
    .filter(({ cost, primary, other }) => (cost ? can('CostView') : primary || other))
    .toSorted((a, b) => Number(b.primary) - Number(a.primary));

  const initial: Values = {
    cost_calc_id: String(product.cost_calc_id ?? ''),
    base_calc_id: String(product.base_calc_id ?? ''),
  };
  const fields: Record<string, FieldSpec<string>> = {
    cost_calc_id: { label: 'Cost calculator' },
    base_calc_id: { label: 'Base price calculator' },
  };
  for (const { form_id, label, currency } of ownFields) {
    initial[OWN + form_id] = fieldValue(product.calc_fields, form_id) ?? '';
    fields[OWN + form_id] = {
      label: (label || form_id) + (currency ? ` (${config.currency})` : ''),
      check: decimal,
    };
  }
  const form = useForm({
    initial,
    fields,
    onSubmit: (_values, changed) => save(changesOf(changed)),
  });

  const edits = Object.fromEntries(
    Object.entries(form.values).filter(([name, value]) => value !== initial[name]),
  );
  const previews = form.dirty && seesInputs;
  const shown = previews ? pricerFor(rules)(withChanges(product, changesOf(edits))) : product;
  const options = (type: CalculationType): { value: string; label: string }[] => [
    { value: '', label: 'None' },
    ...rules.calculations
      .filter((each) => each.type === type)
      .map(({ id, name }) => ({ value: String(id), label: name })),
  ];
  const preview = (field: 'cost' | 'price'): string | false =>
    shown[field] !== product[field] &&
    `${formatAmount(product[field], config.currency)} would become ${formatAmount(shown[field], config.currency)}.`;

  return (
    <Card title="Calculators">
      <Form form={form}>
        <FieldRow>
          <Select
            {...form.field('cost_calc_id')}
            options={options(CalculationType.Cost)}
            help={preview('cost') || undefined}
            disabled={!can('CostEdit')}
          />
          <Select
            {...form.field('base_calc_id')}
            options={options(CalculationType.Base)}
            help={preview('price') || undefined}
            disabled={!can('PriceEdit')}
          />
        </FieldRow>
        {shown.cost_error && (
          <Banner tone="warning" title="The cost calculator fails, so the last cost stays">
            {shown.cost_error}
          </Banner>
        )}
        {shown.price_error && (
          <Banner tone="warning" title="The base price calculator fails, so the last price stays">
            {shown.price_error}
          </Banner>
        )}
        {ownFields.length > 0 && (
          <FieldRow>
            {ownFields.map((field) => (
              <TextField
                key={field.form_id}
                {...form.field(OWN + field.form_id)}
                inputMode="decimal"
                help={field.default !== null && `If empty, ${field.default}.`}
                isReadOnly={!can(field.cost ? 'CostEdit' : 'PriceEdit')}
              />
            ))}
          </FieldRow>
        )}
        <SaveBar form={form} />
      </Form>
    </Card>
  );
}
