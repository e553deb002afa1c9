import type { ReactNode } from 'react';
import { FieldRow } from '../../forms/form.tsx';
import { RowList } from '../../forms/row-list.tsx';
import type { FormState } from '../../forms/use-form.ts';
import { TextField } from '../../ui/fields.tsx';
import { Choice } from '../settings/settings-card.tsx';
import type { CustomsRow, ParcelValues } from './parcel-values.ts';

const CONTENTS = [
  ['merchandise', 'Merchandise'],
  ['gift', 'Gift'],
  ['sample', 'Commercial sample'],
  ['documents', 'Documents'],
  ['returned_goods', 'Returned goods'],
] as const;

const IF_UNDELIVERED = [
  ['return_to_sender', 'Return it'],
  ['treat_as_abandoned', 'Abandon it'],
] as const;

const BLANK = { description: '', quantity: '1', value: '', ounces: '', tariffCode: '', origin: '' };

export function CustomsFields({
  form,
  currency,
}: {
  form: FormState<ParcelValues>;
  currency: string;
}): ReactNode {
  return (
    <>
      <h3>Customs form</h3>
      <FieldRow>
        <Choice {...form.field('contents')} choices={CONTENTS} />
        <Choice {...form.field('nonDelivery')} choices={IF_UNDELIVERED} />
      </FieldRow>
      <RowList<CustomsRow> noun="item" {...form.field('items')} blank={() => BLANK}>
        {(row, change, index) => {
          const field = (
            name: keyof typeof BLANK,
            label: string,
            placeholder?: string,
          ): ReactNode => (
            <TextField
              label={label}
              placeholder={placeholder}
              value={row[name]}
              error={form.errorAt(`customs.items.${index}.${name}`)}
              onChange={(text) => change({ [name]: text })}
            />
          );
          return (
            <FieldRow>
              {field('description', 'Description')}
              {field('tariffCode', 'HS code', 'Optional')}
              {field('origin', 'Made in', 'US')}
              {field('quantity', 'Quantity')}
              {field('value', `Value of one (${currency})`, row.lineId ? 'As sold' : undefined)}
              {field('ounces', 'Weight of one (oz)')}
            </FieldRow>
          );
        }}
      </RowList>
    </>
  );
}
