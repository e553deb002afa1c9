import type { ReactNode } from 'react';
import { addressLines } from '../../../domain/orders/address.ts';
import { api } from '../../api/client.ts';
import { useApp } from '../../data/context.tsx';
import { FieldRow } from '../../forms/form.tsx';
import { useForm } from '../../forms/use-form.ts';
import { refreshSignIn } from '../../state/session.ts';
import { showToast } from '../../state/toasts.ts';
import { TextField } from '../../ui/fields.tsx';
import { Card, Facts, Muted } from '../../ui/layout.tsx';
import { AddressFields, COUNTRY_CHOICES } from '../settings/address-fields.tsx';
import { Choice, SettingsCard, SettingsPage } from '../settings/settings-card.tsx';
import { useSettingsForm } from '../settings/use-settings-form.ts';

const currencyNames = new Intl.DisplayNames('en', { type: 'currency' });
const CURRENCIES = Intl.supportedValuesOf('currency').map(
  (code) => [code, `${code}: ${currencyNames.of(code) ?? code}`] as const,
);

export function CompanyPage(): ReactNode {
  return (
    <SettingsPage title="Company">
      {useApp().account.role === 'owner' ? <CompanyForms /> : <CompanyFacts />}
    </SettingsPage>
  );
}

function CompanyFacts(): ReactNode {
  const { account, config } = useApp();
  const address = addressLines(config.store_address, config.country);
  return (
    <Card>
      <Facts
        items={[
          ['Business name', account.name],
          ['Home country', new Map(COUNTRY_CHOICES).get(config.country) ?? config.country],
          ['Currency', new Map(CURRENCIES).get(config.currency) ?? config.currency],
          ['Store address', address.join(', ') || 'Not given yet'],
        ]}
      />
      <Muted>Only an owner can change these.</Muted>
    </Card>
  );
}

function CompanyForms(): ReactNode {
  const { account } = useApp();
  const place = useSettingsForm({ country: 'Home country', currency: 'Currency' });
  const address = useSettingsForm({ store_address: 'Store address' });
  const name = useForm({
    initial: { name: account.name },
    fields: { name: { label: 'Business name', rules: 'required' } },
    async onSubmit(values) {
      const result = await api('PUT', '/api/account', values);
      if (result.success && (await refreshSignIn()).success) showToast('Name saved.');
      return result;
    },
  });

  return (
    <>
      <SettingsCard title="Name" form={name}>
        <TextField {...name.field('name')} />
      </SettingsCard>
      <SettingsCard title="Country and currency" form={place}>
        <FieldRow>
          <Choice
            {...place.field('country')}
            choices={COUNTRY_CHOICES}
            help="An address anywhere else is international."
          />
          <Choice
            {...place.field('currency')}
            choices={CURRENCIES}
            help="Changing it converts no price."
          />
        </FieldRow>
      </SettingsCard>
      <SettingsCard title="Store address" about="Where your parcels ship from." form={address}>
        <AddressFields {...address.field('store_address')} errorAt={address.errorAt} />
      </SettingsCard>
    </>
  );
}
