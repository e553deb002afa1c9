import type { ReactNode } from 'react';
import type { MonthOfUsage } from '../../../domain/wire/account.ts';
import { FromServer } from '../../api/server-data.tsx';
import { useServerData } from '../../api/use-server-data.ts';
import { formatCount, formatMonth } from '../../format.ts';
import { Card } from '../../ui/layout.tsx';
import { SimpleTable } from '../../ui/simple-table.tsx';
import { ExportButton } from '../export/export-button.tsx';
import { formatPostage } from '../postage/use-postage.ts';
import { AddressFields } from '../settings/address-fields.tsx';
import { SettingsCard, SettingsPage } from '../settings/settings-card.tsx';
import { useSettingsForm } from '../settings/use-settings-form.ts';

const FIGURES = [
  ['Orders', 'orders'],
  ['Shipped', 'shipped'],
  ['New products', 'products_added'],
] as const;

export function BillingPage(): ReactNode {
  const form = useSettingsForm({ billing_address: 'Billing address' });
  const usage = useServerData<{ months: MonthOfUsage[] }>('/api/account/usage');
  return (
    <SettingsPage
      title="Billing"
      subtitle="Packhouse runs on your own server, so there is no subscription."
    >
      <FromServer source={usage}>{({ months }) => <Usage months={months} />}</FromServer>
      <SettingsCard title="Billing address" form={form}>
        <AddressFields {...form.field('billing_address')} errorAt={form.errorAt} />
      </SettingsCard>
    </SettingsPage>
  );
}

function Usage({ months }: { months: MonthOfUsage[] }): ReactNode {
  const rows = [
    ['Month', ...FIGURES.map(([header]) => header), 'Postage (USD)'],
    ...months.map((month) => [month.month, ...FIGURES.map(([, key]) => month[key]), month.postage]),
  ];
  return (
    <Card
      title="Monthly usage"
      flush
      actions={<ExportButton fileName="usage.csv" rows={() => rows} />}
    >
      <SimpleTable
        label="Monthly usage"
        rows={months}
        keyOf={({ month }) => month}
        columns={[
          { header: 'Month', cell: ({ month }) => formatMonth(month, 'short') },
          ...FIGURES.map(([header, key]) => ({
            header,
            numeric: true,
            cell: (month: MonthOfUsage) => formatCount(month[key]),
          })),
          { header: 'Postage', numeric: true, cell: ({ postage }) => formatPostage(postage) },
        ]}
      />
    </Card>
  );
}
