import type { ReactNode } from 'react';
import { unique } from '../../../domain/collections.ts';
import { retentionDays } from '../../../domain/orders/retention.ts';
import { useApp } from '../../data/context.tsx';
import { countOf } from '../../format.ts';
import { FieldRow } from '../../forms/form.tsx';
import { Choice, SettingsCard } from './settings-card.tsx';
import { useSettingsForm } from './use-settings-form.ts';

const NEVER = 0;
const DAYS = [NEVER, 7, 14, 30, 60, 90, 180, 365, 730];

export function BuyerData(): ReactNode {
  const { channels } = useApp();
  const form = useSettingsForm({ buyer_data_days: 'Erase buyer data' });
  const { value, onChange } = form.field('buyer_data_days');

  return (
    <SettingsCard
      title="Erase buyer data"
      about="Names, addresses, phones, e-mail addresses, gift messages and personalisation are erased this long after an order ships or is cancelled. Orders already past that are erased within the hour, for good."
      form={form}
    >
      <FieldRow>
        {[...channels.values()].map((channel) => {
          const current = retentionDays(channel, form.values) ?? NEVER;
          return (
            <Choice
              key={channel.id}
              label={channel.internalName}
              value={current}
              choices={unique([...DAYS, current]).map((days) => [
                days,
                days === NEVER ? 'Never' : `After ${countOf(days, 'day')}`,
              ])}
              onChange={(days) =>
                onChange({ ...value, [channel.id]: days === NEVER ? null : days })
              }
            />
          );
        })}
      </FieldRow>
    </SettingsCard>
  );
}
