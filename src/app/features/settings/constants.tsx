import { useState, type ReactNode } from 'react';
import { useApp } from '../../data/context.tsx';
import { FieldRow } from '../../forms/form.tsx';
import { RowList } from '../../forms/row-list.tsx';
import { useForm } from '../../forms/use-form.ts';
import { TextField } from '../../ui/fields.tsx';
import { SettingsImpact } from '../pricing/settings-impact.tsx';
import { SettingsCard } from './settings-card.tsx';
import { useSaveSettings } from './use-settings-form.ts';

const PREFIX = 'VAR_';
const NONE: Record<string, string> = {};

/** Whatever is typed becomes a valid name: "fee rate" is VAR_FEE_RATE. */
function asName(typed: string): string {
  const bare = typed.toUpperCase().replace(/[^A-Z0-9]/g, '_');
  return PREFIX.startsWith(bare) ? PREFIX : PREFIX + bare.replace(/^VAR_/, '');
}

/** A name that stands twice is sent twice, so that the server says so. */
function editsOf<Row extends { name: string; value: string }>(
  rows: Row[],
  base: Record<string, string>,
): { constants: Row[]; delete: string[] } {
  const named = (name: string): Row[] => rows.filter((row) => row.name === name);
  return {
    constants: rows.filter(({ name, value }) => value !== base[name] || named(name).length > 1),
    delete: Object.keys(base).filter((name) => named(name).length === 0),
  };
}

export function Constants(): ReactNode {
  const saved = useApp().config.constants ?? NONE;
  // As they were when editing began. Only what differs is sent, so a colleague's changes since stay.
  const [base, setBase] = useState(saved);
  const save = useSaveSettings();
  const form = useForm({
    initial: { constants: Object.entries(saved).map(([name, value]) => ({ name, value })) },
    fields: { constants: { label: 'Constants' } },
    onSubmit({ constants }) {
      const rows = constants.map((row, index) => ({ ...row, formId: `constants.${index}` }));
      return save(editsOf(rows, base), '/api/constants/batch');
    },
  });
  if (!form.dirty && base !== saved) setBase(saved);

  const edits = editsOf(
    form.values.constants.filter(({ value }) => value.trim() !== ''),
    base,
  );
  const kept = Object.entries(saved).filter(([name]) => !edits.delete.includes(name));
  const edited = edits.constants.map(({ name, value }) => [name, value.trim()] as const);

  return (
    <SettingsCard
      title="Constants"
      about="Numbers that any formula can use by name, such as a fee rate or an hourly wage."
      form={form}
    >
      <RowList
        noun="constant"
        {...form.field('constants')}
        blank={() => ({ name: PREFIX, value: '' })}
      >
        {({ name, value }, change, index) => (
          <FieldRow>
            <TextField
              label="Name"
              value={name}
              error={form.errorAt(`constants.${index}.name`)}
              onChange={(typed) => change({ name: asName(typed) })}
            />
            <TextField
              label="Value"
              inputMode="decimal"
              value={value}
              error={form.errorAt(`constants.${index}.value`)}
              onChange={(typed) => change({ value: typed })}
            />
          </FieldRow>
        )}
      </RowList>
      <SettingsImpact
        draft={{
          constants: Object.fromEntries([...kept, ...edited]),
        }}
      />
    </SettingsCard>
  );
}
