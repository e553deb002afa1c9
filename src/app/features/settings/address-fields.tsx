import { allCountries } from 'country-region-data';
import isoCodes from 'i18n-iso-countries/codes.json';
import type { ReactNode } from 'react';
import { formatPhone } from '../../../domain/orders/address.ts';
import type { Address } from '../../../domain/wire/order.ts';
import { useApp } from '../../data/context.tsx';
import { FieldRow } from '../../forms/form.tsx';
import type { FieldBinding } from '../../forms/use-form.ts';
import { TextField } from '../../ui/fields.tsx';
import { Choice } from './settings-card.tsx';

const threeLetterCodes = new Map(isoCodes.map(([two, three]) => [two, three]));
const COUNTRIES = allCountries.flatMap(([name, two, regions]) => {
  const code = threeLetterCodes.get(two);
  return code === undefined ? [] : { name, code, regions };
});
/** Where carriers insist on the state or province code. */
const CODED_REGIONS = ['USA', 'CAN', 'AUS', 'MEX'];

export const COUNTRY_CHOICES = COUNTRIES.map(({ code, name }) => [code, name] as const);

type Choices = readonly (readonly [value: string, label: string])[];

/** A channel may spell a state or country its own way, which must still show. */
function including(value: string, choices: Choices): Choices {
  return choices.some(([choice]) => choice === value) ? choices : [[value, value], ...choices];
}

interface Props extends FieldBinding<Address> {
  errorAt: (path: string) => string | undefined;
}

export function AddressFields({ name, value, onChange, errorAt }: Props): ReactNode {
  const home = useApp().config.country;
  const code = value.country ?? home;
  const country = COUNTRIES.find((candidate) => candidate.code === code);
  const field = (key: keyof Address, label: string): Omit<FieldBinding<string>, 'name'> => ({
    label,
    value: value[key] ?? '',
    error: errorAt(`${name}.${key}`),
    onChange: (text) => onChange({ ...value, country: code, [key]: text }),
  });
  const phone = field('phone', 'Phone');
  const regions =
    CODED_REGIONS.includes(code) &&
    country?.regions.map(([label, region]) => [region, label] as const);

  return (
    <>
      <FieldRow>
        <TextField {...field('name', 'Contact name')} />
        <TextField {...field('company', 'Company')} />
      </FieldRow>
      <FieldRow>
        <TextField {...field('address', 'Street')} />
        <TextField {...field('address2', 'Suite or unit')} />
      </FieldRow>
      <FieldRow>
        <TextField {...field('city', 'City')} />
        {regions ? (
          <Choice
            {...field('state', 'State or province')}
            choices={including(value.state ?? '', [['', ''], ...regions])}
          />
        ) : (
          <TextField {...field('state', 'State or province')} />
        )}
        <TextField {...field('postalCode', 'Postal code')} />
      </FieldRow>
      <FieldRow>
        <Choice
          label="Country"
          value={code}
          choices={including(code, COUNTRY_CHOICES)}
          onChange={(chosen) => onChange({ ...value, country: chosen, state: '' })}
        />
        <TextField
          {...phone}
          type="tel"
          onBlur={() => phone.value && phone.onChange(formatPhone(value, home))}
        />
      </FieldRow>
    </>
  );
}
