import type { ReactNode } from 'react';
import { DEFAULT_SLIP_TITLE } from '../../../domain/packing/slip-options.ts';
import type { ChannelSlips, SlipOptions } from '../../../domain/wire/packing.ts';
import type { Result } from '../../api/client.ts';
import { useApp } from '../../data/context.tsx';
import { FieldRow } from '../../forms/form.tsx';
import { useForm } from '../../forms/use-form.ts';
import { TextField } from '../../ui/fields.tsx';
import { LogoUpload } from '../settings/logo-upload.tsx';
import { Choice, SettingsCard } from '../settings/settings-card.tsx';

const LOGOS = [
  [1, "The account's logo"],
  [2, 'A logo of its own'],
  [0, 'No logo'],
] as const;

interface Props {
  options: ChannelSlips;
  sendLogo: (body: FormData) => Promise<Result<object>>;
  onSave: (changes: Partial<SlipOptions>) => Promise<Result<object>>;
}

/** How one channel's slips differ from the account's. */
export function SlipSettings({ options, sendLogo, onSave }: Props): ReactNode {
  const { packing_logo, packing_footer } = useApp().config;
  const form = useForm<SlipOptions>({
    initial: options,
    fields: {
      orderTitle: { label: 'Title' },
      packingLogo: { label: 'Logo' },
      storeAddress: { label: 'Store name and address' },
      packingCustomInfo: { label: 'Text under the items' },
      packingFooter: { label: 'Footer' },
    },
    onSubmit: (_values, changed) => onSave(changed),
  });
  const logo = form.field('packingLogo');

  return (
    <SettingsCard title="Packing slips" form={form}>
      <FieldRow>
        <TextField {...form.field('orderTitle')} placeholder={DEFAULT_SLIP_TITLE} />
        <Choice
          {...logo}
          choices={LOGOS}
          help={
            logo.value === 1 && packing_logo === null ? 'Upload one in Order Settings.' : undefined
          }
        />
      </FieldRow>
      {logo.value === 2 && <LogoUpload logo={options.ownLogo ?? null} send={sendLogo} />}
      <TextField
        {...form.field('storeAddress')}
        rows={3}
        help="Leave it empty to print the company's store address."
      />
      <TextField
        {...form.field('packingCustomInfo')}
        rows={3}
        help="For example, how to return an item bought on this channel."
      />
      <TextField
        {...form.field('packingFooter')}
        rows={2}
        placeholder={packing_footer}
        help="Leave it empty to print the footer from Order Settings."
      />
    </SettingsCard>
  );
}
