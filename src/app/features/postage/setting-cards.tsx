import type { ReactNode } from 'react';
import type { PackagePreset, PostageAccount, RateTypes } from '../../../domain/wire/shipping.ts';
import { api, type Result } from '../../api/client.ts';
import { useServerData } from '../../api/use-server-data.ts';
import { amount } from '../../forms/amount.ts';
import { FieldRow } from '../../forms/form.tsx';
import { RowList } from '../../forms/row-list.tsx';
import { useForm } from '../../forms/use-form.ts';
import { showToast } from '../../state/toasts.ts';
import { Select, Switch, TextField } from '../../ui/fields.tsx';
import { SettingsCard } from '../settings/settings-card.tsx';
import { useEditBase, type EditBase } from '../settings/use-edit-base.ts';
import { inchesOf, SideFields, sidesOf, type Sides } from '../shipping/side-fields.tsx';

async function save(path: string, body: object, then: () => void): Promise<Result<object>> {
  const result = await api('PUT', path, body);
  if (result.success) {
    showToast('Settings saved.');
    then();
  }
  return result;
}

const SUGGESTED_RULE = { threshold: '25.00', amount: '100.00', dailyCeiling: '200.00' };

export function AutoBuyCard({
  account,
  onChange,
}: {
  account: PostageAccount;
  onChange: () => void;
}): ReactNode {
  const money = { rules: 'required', check: amount } as const;
  const form = useForm({
    initial: { isOn: account.autoBuy, ...(account.autoBuyRule ?? SUGGESTED_RULE) },
    fields: {
      isOn: { label: 'Add funds automatically' },
      threshold: { label: 'Keep at least', ...money },
      amount: { label: 'Add each time', ...money },
      dailyCeiling: { label: 'At most in a day', ...money },
    },
    onSubmit: ({ isOn, ...rule }) =>
      save('/api/shipping/auto-buy', { rule: isOn ? rule : null }, onChange),
  });
  return (
    <SettingsCard
      title="Auto-buy"
      about="Tops the balance up when a label would take it too low. Amounts are in US dollars."
      form={form}
    >
      <Switch {...form.field('isOn')} />
      {form.values.isOn && (
        <FieldRow>
          <TextField {...form.field('threshold')} inputMode="decimal" />
          <TextField {...form.field('amount')} inputMode="decimal" />
          <TextField {...form.field('dailyCeiling')} inputMode="decimal" />
        </FieldRow>
      )}
    </SettingsCard>
  );
}

interface PresetRow {
  name: string;
  packaging: string;
  sides: Sides;
  emptyOunces: string;
}

function rowOf({ name, packaging = '', inches, emptyOunces }: PackagePreset): PresetRow {
  return { name, packaging, sides: sidesOf(inches), emptyOunces: String(emptyOunces) };
}

function presetOf({ name, packaging, sides, emptyOunces }: PresetRow): PackagePreset {
  const box = packaging ? { packaging } : { inches: inchesOf(sides) };
  return { name, ...box, emptyOunces: Number(emptyOunces) };
}

export function PresetsCard({
  presets,
  onChange,
}: {
  presets: PackagePreset[];
  onChange: () => void;
}): ReactNode {
  const packagings = useServerData<RateTypes>('/api/shipping/rate-types').data?.packagings ?? [];
  const options = [
    { value: '', label: 'My own box' },
    ...packagings.map(({ code, name }) => ({ value: code, label: name })),
  ];
  const form = useForm({
    initial: { presets: presets.map(rowOf) },
    fields: { presets: { label: 'Packages' } },
    async onSubmit(values) {
      const body = { presets: values.presets.map(presetOf), before: base.before.presets };
      const result = await save('/api/shipping/presets', body, onChange);
      // Presets are not in the mirror, so a colleague's change has to be fetched.
      if (!result.success && result.code === 'setting_changed') onChange();
      return result;
    },
  });
  const base: EditBase<{ presets: PackagePreset[] }> = useEditBase({ presets }, () => form.dirty);

  return (
    <SettingsCard
      title="Packages"
      about="The boxes that you use. The first is the default."
      form={{ ...form, ...base }}
    >
      <RowList
        noun="package"
        {...form.field('presets')}
        blank={() => rowOf({ name: '', emptyOunces: 0 })}
        ordered
      >
        {(row, change, index) => (
          <>
            <FieldRow>
              <TextField
                label="Name"
                value={row.name}
                error={form.errorAt(`presets.${index}.name`)}
                onChange={(name) => change({ name })}
              />
              <Select
                label="Kind"
                options={options}
                value={row.packaging}
                onChange={(packaging) => change({ packaging })}
              />
              <TextField
                label="Empty weight (oz)"
                inputMode="decimal"
                value={row.emptyOunces}
                error={form.errorAt(`presets.${index}.emptyOunces`)}
                onChange={(emptyOunces) => change({ emptyOunces })}
              />
            </FieldRow>
            {row.packaging === '' && (
              <SideFields
                value={row.sides}
                errorAt={(side) => form.errorAt(`presets.${index}.inches.${side}`)}
                onChange={(sides) => change({ sides })}
              />
            )}
          </>
        )}
      </RowList>
    </SettingsCard>
  );
}
