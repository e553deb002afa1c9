import type { ReactNode } from 'react';
import { OrderStatus } from '../../../domain/orders/status.ts';
import { ServerButton } from '../../api/server-button.tsx';
import { useApp } from '../../data/context.tsx';
import { useConnectedChannels } from '../../data/use-connected-channels.ts';
import { FieldRow } from '../../forms/form.tsx';
import { RowList } from '../../forms/row-list.tsx';
import { Switch, TextField } from '../../ui/fields.tsx';
import { BuyerData } from './buyer-data.tsx';
import { LogoUpload } from './logo-upload.tsx';
import { Choice, SettingsCard, SettingsPage } from './settings-card.tsx';
import { ShippingMethodRules } from './shipping-method-rules.tsx';
import { useMayEdit, useSaveSettings, useSettingsForm } from './use-settings-form.ts';

const US_ZONES = [
  'America/New_York',
  'America/Chicago',
  'America/Denver',
  'America/Phoenix',
  'America/Los_Angeles',
  'America/Anchorage',
  'Pacific/Honolulu',
];
const HOURS = Array.from(
  { length: 24 },
  (_, hour) => [hour, `${hour % 12 || 12}:00 ${hour < 12 ? 'AM' : 'PM'}`] as const,
);
const AFTER_WAIT = [
  [OrderStatus.Ready, 'Ready'],
  [OrderStatus.Packed, 'Packed'],
  [OrderStatus.Check, 'Check'],
] as const;
const SORTS = [
  ['location', 'Location'],
  ['sku', 'SKU'],
  ['title', 'Title'],
  ['line', 'As ordered'],
] as const;

export function OrderSettingsPage(): ReactNode {
  const mayEdit = useMayEdit();
  return (
    <SettingsPage title="Order Settings">
      <Timing />
      <PackingSlips />
      <ShippingMethodRules />
      <ChannelOrder />
      {mayEdit('buyer_data_days') && <BuyerData />}
      {mayEdit('enable_shipping') && <Labels />}
    </SettingsPage>
  );
}

function Timing(): ReactNode {
  const { timezone } = useApp().config;
  const form = useSettingsForm({
    timezone: 'Time zone',
    get_missing_orders_hour: 'Look for missed orders at',
    after_wait_status: 'After waiting, orders become',
  });
  const zones = [
    ...new Set([timezone, ...US_ZONES, ...Intl.supportedValuesOf('timeZone'), 'UTC']),
  ].map((zone) => [zone, zone.replaceAll('_', ' ')] as const);
  return (
    <SettingsCard title="Time and status" form={form}>
      <FieldRow>
        <Choice
          {...form.field('timezone')}
          choices={zones}
          help="For every date that Packhouse shows."
        />
        <Choice
          {...form.field('get_missing_orders_hour')}
          choices={HOURS}
          help="Once a day. Choose a quiet hour."
        />
        <Choice
          {...form.field('after_wait_status')}
          choices={AFTER_WAIT}
          help="When payment or the ship date comes."
        />
      </FieldRow>
    </SettingsCard>
  );
}

function PackingSlips(): ReactNode {
  const logo = useApp().config.packing_logo;
  const form = useSettingsForm({ packing_sort: 'Sort items by', packing_footer: 'Footer' });
  const save = useSaveSettings();

  return (
    <SettingsCard title="Packing slips" form={form}>
      <LogoUpload logo={logo} send={save}>
        <ServerButton variant="danger" call={() => save({ packing_logo: null })}>
          Remove logo
        </ServerButton>
      </LogoUpload>
      <Choice {...form.field('packing_sort')} choices={SORTS} />
      <TextField
        {...form.field('packing_footer')}
        rows={3}
        placeholder="Thank you for your order."
      />
    </SettingsCard>
  );
}

function ChannelOrder(): ReactNode {
  const form = useSettingsForm({ channel_sort: 'Channels' });
  const { value: ids, onChange } = form.field('channel_sort');
  const placeOf = (id: number): number => (ids.includes(id) ? ids.indexOf(id) : ids.length);
  const channels = useConnectedChannels().toSorted((a, b) => placeOf(a.id) - placeOf(b.id));
  return (
    <SettingsCard
      title="Channel order"
      about={
        channels.length > 1
          ? 'The order that channels are listed in.'
          : 'With two or more channels, you can put them in order here.'
      }
      form={form}
    >
      <RowList
        noun="channel"
        value={channels}
        onChange={(rows) => onChange(rows.map(({ id }) => id))}
        ordered
      >
        {({ internalName }) => <strong>{internalName}</strong>}
      </RowList>
    </SettingsCard>
  );
}

function Labels(): ReactNode {
  const form = useSettingsForm({
    enable_shipping: 'Buy shipping labels in Packhouse',
    enable_stamps: 'Use a prepaid postage account',
  });
  return (
    <SettingsCard title="Shipping labels" form={form}>
      <Switch {...form.field('enable_shipping')} />
      <Switch {...form.field('enable_stamps')} />
    </SettingsCard>
  );
}
