import type { ReactNode } from 'react';
import type { Config } from '../../../domain/wire/config.ts';
import { useApp } from '../../data/context.tsx';
import { FieldRow } from '../../forms/form.tsx';
import { RowList } from '../../forms/row-list.tsx';
import { Checkbox, TextField } from '../../ui/fields.tsx';
import { SettingsImpact } from '../pricing/settings-impact.tsx';
import { Choice, SettingsCard } from './settings-card.tsx';
import styles from './settings.module.css';
import { useSettingsForm } from './use-settings-form.ts';

type Common = Omit<Config['custom_product_fields'][number], 'type'>;

const BLANK: Common = { form_id: '', label: '', currency: false, primary: false, other: true };
const TYPES = [
  ['text', 'Text'],
  ['number', 'Number'],
  ['date', 'Date'],
  ['checkbox', 'Yes or no'],
] as const;

const asName = (label: string): string =>
  label
    .toLowerCase()
    .replace(/[^a-z0-9]+/g, '_')
    .replace(/^_/, '');

interface CommonProps {
  field: Common;
  change: (changes: Partial<Common>) => void;
  nameError: string | undefined;
  /** The one input and the one flag that differ between the two kinds of field. */
  input: ReactNode;
  flag?: ReactNode;
}

function CommonFields({ field, change, nameError, input, flag }: CommonProps): ReactNode {
  const { config } = useApp();
  const saved = [...(config.custom_calc_fields ?? []), ...config.custom_product_fields];
  // Values and formulas go by the name, so only that of a new field follows its label.
  const isNew = !saved.some(({ form_id }) => form_id === field.form_id);
  const follows = isNew && field.form_id === asName(field.label);
  const relabel = (label: string): void =>
    change({ label, ...(follows && { form_id: asName(label) }) });
  return (
    <>
      <FieldRow>
        <TextField label="Label" value={field.label} maxLength={60} onChange={relabel} />
        <TextField
          label="Name in formulas"
          value={field.form_id}
          error={nameError}
          onChange={(form_id) => change({ form_id })}
        />
        {input}
      </FieldRow>
      <div className={styles.flags}>
        <Checkbox
          label="An amount of money"
          value={field.currency}
          onChange={(currency) => change({ currency })}
        />
        <Checkbox
          label="With the main fields"
          value={field.primary}
          onChange={(primary) => change({ primary })}
        />
        {flag}
        <Checkbox
          label="With the other fields"
          value={field.other}
          onChange={(other) => change({ other })}
        />
      </div>
    </>
  );
}

export function CalculatorFields(): ReactNode {
  const form = useSettingsForm({
    custom_calc_fields: 'Calculator fields',
    cost_precision: 'Decimals in costs',
  });
  return (
    <SettingsCard
      title="Calculator fields"
      about="Numbers that each product has its own value of, for formulas to use. Values are kept under the name, so renaming a field starts it empty."
      form={form}
    >
      <RowList
        noun="calculator field"
        {...form.field('custom_calc_fields')}
        ordered
        blank={() => ({ ...BLANK, default: null, cost: false })}
      >
        {(field, change, index) => (
          <CommonFields
            field={field}
            change={change}
            nameError={form.errorAt(`custom_calc_fields.${index}.form_id`)}
            input={
              <TextField
                label="Default"
                inputMode="decimal"
                value={field.default ?? ''}
                error={form.errorAt(`custom_calc_fields.${index}.default`)}
                onChange={(typed) => change({ default: typed || null })}
              />
            }
            flag={
              <Checkbox
                label="With the costs"
                value={field.cost}
                onChange={(cost) => change({ cost })}
              />
            }
          />
        )}
      </RowList>
      <Choice
        {...form.field('cost_precision')}
        choices={[
          [3, 'Three, as in 0.125'],
          [2, 'Two, as in 0.13'],
        ]}
        help="What a cost calculator rounds to."
      />
      <SettingsImpact draft={form.values} />
    </SettingsCard>
  );
}

export function ProductFields(): ReactNode {
  const form = useSettingsForm({ custom_product_fields: 'Product fields' });
  return (
    <SettingsCard
      title="Product fields"
      about="Anything else that you want to note on a product. Values are kept under the name, so renaming a field starts it empty."
      form={form}
    >
      <RowList<Config['custom_product_fields'][number]>
        noun="product field"
        {...form.field('custom_product_fields')}
        ordered
        blank={() => ({ ...BLANK, type: 'text' })}
      >
        {(field, change, index) => (
          <CommonFields
            field={field}
            change={change}
            nameError={form.errorAt(`custom_product_fields.${index}.form_id`)}
            input={
              <Choice
                label="Type"
                value={field.type}
                choices={TYPES}
                onChange={(type) => change({ type })}
              />
            }
          />
        )}
      </RowList>
      <SettingsImpact draft={form.values} />
    </SettingsCard>
  );
}
