import type { ReactNode } from 'react';
import { fieldValue } from '../../../domain/custom-values.ts';
import { withChanges, type QueuedChanges } from '../../../domain/product-changes.ts';
import { CalculationType } from '../../../domain/pricing/calculation-type.ts';
import { pricerFor } from '../../../domain/pricing/pricer.ts';
import type { Product, ProductDetail } from '../../../domain/wire/product.ts';
import { useApp } from '../../data/context.tsx';
import { useQueue } from '../../data/use-queue.ts';
import { formatAmount } from '../../format.ts';
import { decimal } from '../../forms/amount.ts';
import { FieldRow, Form, SaveBar } from '../../forms/form.tsx';
import { wholeNumber } from '../../forms/rules.ts';
import { useForm, type FieldSpec } from '../../forms/use-form.ts';
import { showToast } from '../../state/toasts.ts';
import { Banner } from '../../ui/banner.tsx';
import { Select, TextField } from '../../ui/fields.tsx';
import { Card } from '../../ui/layout.tsx';
import { usePricingRules, useSeesInputs, type SavedRules } from './use-pricing-rules.ts';

/** Leads a calculator field's name in the form, where it must not meet a built-in one. */
const OWN = 'calc_fields.';
const UNITS = ['lb', 'oz', 'kg', 'g'].map((unit) => ({ value: unit, label: unit }));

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
  const { cost_calc_id, base_calc_id, weight, weightUnit, packageQuantity } = changed;
  const own = Object.entries(changed).filter(([name]) => name.startsWith(OWN));
  return {
    ...(cost_calc_id !== undefined && { cost_calc_id: Number(cost_calc_id) || null }),
    ...(base_calc_id !== undefined && { base_calc_id: Number(base_calc_id) || null }),
    ...(weight !== undefined && { weight: Number(weight) }),
    ...(weightUnit !== undefined && { weightUnit: weightUnit as ProductDetail['weightUnit'] }),
    ...(packageQuantity !== undefined && { packageQuantity: Number(packageQuantity) }),
    ...(own.length > 0 && {
      calc_fields: Object.fromEntries(
        own.map(([name, value = '']) => [name.slice(OWN.length), value]),
      ),
    }),
  };
}

function PricingForm({ product, rules }: { product: Product; rules: SavedRules }): ReactNode {
  const { can, config } = useApp();
  const queue = useQueue();
  const seesInputs = useSeesInputs();
  const { weight, weightUnit = 'lb', packageQuantity = 1 } = product.detail;
  const ownFields = rules.custom_calc_fields
    .filter(({ cost, primary, other }) => (cost ? can('CostView') : primary || other))
    .toSorted((a, b) => Number(b.primary) - Number(a.primary));

  const initial: Values = {
    cost_calc_id: String(product.cost_calc_id ?? ''),
    base_calc_id: String(product.base_calc_id ?? ''),
    weight: String(weight ?? ''),
    weightUnit,
    packageQuantity: String(packageQuantity),
  };
  const fields: Record<string, FieldSpec<string>> = {
    cost_calc_id: { label: 'Cost calculator' },
    base_calc_id: { label: 'Base price calculator' },
    weight: {
      label: 'Weight',
      rules: weight === undefined ? 'min:0' : 'required|min:0',
      check: decimal,
    },
    weightUnit: { label: 'Weight unit' },
    packageQuantity: { label: 'Package quantity', rules: 'required|min:1', check: wholeNumber },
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
    async onSubmit(_values, changed) {
      const args = { productId: product.id, changes: changesOf(changed) };
      const success = await queue({
        label: product.sku,
        command: { name: 'product.update', args },
      });
      if (success) showToast(`${product.sku} saved.`);
      return { success };
    },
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
        <FieldRow>
          <TextField
            {...form.field('weight')}
            inputMode="decimal"
            isReadOnly={!can('ProductEdit')}
          />
          <Select {...form.field('weightUnit')} options={UNITS} disabled={!can('ProductEdit')} />
          <TextField
            {...form.field('packageQuantity')}
            inputMode="numeric"
            isReadOnly={!can('ProductEdit')}
          />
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
        <SaveBar form={form} />
      </Form>
    </Card>
  );
}
