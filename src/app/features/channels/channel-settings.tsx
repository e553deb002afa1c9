import type { ReactNode } from 'react';
import type { ChannelChanges, ChannelDetail, ChannelType } from '../../../domain/wire/channel.ts';
import { api, type Result } from '../../api/client.ts';
import { OnlineButton } from '../../api/server-button.tsx';
import { useServerData } from '../../api/use-server-data.ts';
import { FieldRow, Form, SaveBar } from '../../forms/form.tsx';
import { wholeNumber } from '../../forms/rules.ts';
import { useForm } from '../../forms/use-form.ts';
import { showToast } from '../../state/toasts.ts';
import { Switch, TextField } from '../../ui/fields.tsx';
import { Card, Inline } from '../../ui/layout.tsx';
import { Secret } from '../../ui/secret.tsx';
import { SlipSettings } from '../packing/slip-settings.tsx';
import {
  Guide,
  SettingFields,
  settingSpecs,
  settingValues,
  type ChannelTypes,
} from './setting-fields.tsx';
import { SignInButton } from './sign-in.tsx';

interface Props {
  channel: ChannelDetail;
  reload: () => void;
}

async function save({ channel, reload }: Props, changes: ChannelChanges): Promise<Result<object>> {
  const result = await api('PUT', `/api/channels/${channel.id}`, changes);
  if (result.success) {
    showToast('Channel saved.');
    reload();
  }
  return result;
}

export function ChannelOptions(props: Props): ReactNode {
  const { internalName, enablePush, repairsDrift, buffer, maxQuantity } = props.channel;
  const form = useForm({
    initial: {
      internalName,
      enablePush,
      repairsDrift,
      buffer: String(buffer),
      maxQuantity: String(maxQuantity ?? ''),
    },
    fields: {
      internalName: { label: 'Name', rules: 'required' },
      enablePush: { label: 'Send stock and prices' },
      repairsDrift: { label: 'Repair differences by itself' },
      buffer: { label: 'Units to keep back', rules: 'required|min:0', check: wholeNumber },
      maxQuantity: { label: 'Highest quantity to show', rules: 'min:0', check: wholeNumber },
    },
    onSubmit: (_values, { buffer: keptBack, maxQuantity: highest, ...rest }) =>
      save(props, {
        ...rest,
        ...(keptBack !== undefined && { buffer: Number(keptBack) }),
        ...(highest !== undefined && { maxQuantity: highest === '' ? null : Number(highest) }),
      }),
  });

  return (
    <Card title="Settings">
      <Form form={form}>
        <TextField {...form.field('internalName')} />
        <Switch
          {...form.field('enablePush')}
          isDisabled={!enablePush}
          help={
            enablePush
              ? !props.channel.noOrders && 'Orders arrive and shipments are confirmed either way.'
              : 'Import its listings, then review what sending would change.'
          }
        />
        <Switch
          {...form.field('repairsDrift')}
          help="Each day its listings are compared with Packhouse. Otherwise you are told of differences."
        />
        <FieldRow>
          <TextField
            {...form.field('buffer')}
            inputMode="numeric"
            help="Taken off every quantity, against overselling."
          />
          <TextField {...form.field('maxQuantity')} inputMode="numeric" placeholder="No limit" />
        </FieldRow>
        <SaveBar form={form} />
      </Form>
    </Card>
  );
}

export function ChannelSlips(props: Props): ReactNode {
  const sendLogo = (body: FormData): Promise<Result<object>> =>
    api('POST', `/api/channels/${props.channel.id}/logo`, body).finally(props.reload);
  return (
    <SlipSettings
      options={props.channel}
      sendLogo={sendLogo}
      onSave={(changes) => save(props, changes)}
    />
  );
}

export function ConnectionSettings(props: Props): ReactNode {
  const { data } = useServerData<ChannelTypes>('/api/channel-types');
  const type = data?.types.find((candidate) => candidate.type === props.channel.type);
  return (
    data &&
    type && (
      <Card title="Connection">
        {type.signsIn && !props.channel.awaitsSignIn && (
          <Inline>
            <SignInButton channel={props.channel} />
          </Inline>
        )}
        {props.channel.account_deletion_url && (
          <Secret label="Address for account-deletion notices">
            {props.channel.account_deletion_url}
          </Secret>
        )}
        <Guide type={type} redirectUrl={data.redirectUrl} />
        <ConnectionForm {...props} type={type} />
      </Card>
    )
  );
}

function ConnectionForm({ type, ...props }: Props & { type: ChannelType }): ReactNode {
  const form = useForm<Record<string, string>>({
    initial: settingValues(type, props.channel.settings),
    fields: settingSpecs(type, 'edit'),
    onSubmit: (_values, changed) => save(props, { settings: changed as Record<string, string> }),
  });
  return (
    <Form form={form}>
      <SettingFields type={type} form={form} mode="edit" />
      {form.dirty && (
        <OnlineButton type="submit" variant="primary" isPending={form.submitting}>
          Test and save
        </OnlineButton>
      )}
    </Form>
  );
}
