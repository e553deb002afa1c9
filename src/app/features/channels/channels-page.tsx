import { useNavigate } from '@tanstack/react-router';
import { Plus, Store } from 'lucide-react';
import { useState, type ReactNode } from 'react';
import type { ChannelDetail, ChannelType } from '../../../domain/wire/channel.ts';
import { api } from '../../api/client.ts';
import { OnlineButton } from '../../api/server-button.tsx';
import { useServerData } from '../../api/use-server-data.ts';
import { useApp } from '../../data/context.tsx';
import { Form } from '../../forms/form.tsx';
import { SubmitRow } from '../../forms/submit-row.tsx';
import { useForm } from '../../forms/use-form.ts';
import { NotDownloaded } from '../../shell/dead-ends.tsx';
import { Banner } from '../../ui/banner.tsx';
import { Select, TextField } from '../../ui/fields.tsx';
import { Card, EmptyState, Page } from '../../ui/layout.tsx';
import { Dialog } from '../../ui/overlays.tsx';
import { MetricsChannelList } from '../sales-import/channel-list.tsx';
import { ChannelList } from './channel-list.tsx';
import styles from './channels.module.css';
import { Limitations } from './limitations.tsx';
import {
  Guide,
  SettingFields,
  settingSpecs,
  settingValues,
  type ChannelTypes,
} from './setting-fields.tsx';

export function ChannelsPage(): ReactNode {
  const { channels, downloaded, can } = useApp();
  const [adding, setAdding] = useState(false);
  const any = [...channels.values()].some((channel) => !channel.hidden);
  const add = can('ChannelCreate') && (
    <OnlineButton variant="primary" icon={Plus} onPress={() => setAdding(true)}>
      Add channel
    </OnlineButton>
  );

  return (
    <Page
      title="Channels"
      subtitle="Where you sell. Orders come in, stock and prices go out."
      size="narrow"
      actions={add}
    >
      <Card flush>
        {!downloaded && <NotDownloaded what="Channels" />}
        {downloaded && !any && (
          <EmptyState icon={Store} title="No channels yet">
            Connect a storefront to receive its orders and keep its quantities right.
          </EmptyState>
        )}
        {any && <ChannelList />}
      </Card>
      <MetricsChannelList />
      {adding && <AddChannel onClose={() => setAdding(false)} />}
    </Page>
  );
}

function AddChannel({ onClose }: { onClose: () => void }): ReactNode {
  const { data, failure } = useServerData<ChannelTypes>('/api/channel-types');
  const [chosen, setChosen] = useState<string>();
  const type = data?.types.find((candidate) => candidate.type === chosen) ?? data?.types[0];

  return (
    <Dialog title="Add channel" onClose={onClose}>
      {failure && <Banner tone="danger">{failure.message}</Banner>}
      {data && type && (
        <>
          <Select
            label="Platform"
            help={type.description}
            value={type.type}
            onChange={setChosen}
            options={data.types.map(({ type: value, name }) => ({ value, label: name }))}
          />
          <details className={styles.guide} open>
            <summary>Limits of this platform</summary>
            <Limitations of={type} noOrders={type.noOrders} />
          </details>
          <Guide type={type} redirectUrl={data.redirectUrl} open />
          <ConnectForm key={type.type} type={type} />
        </>
      )}
    </Dialog>
  );
}

function ConnectForm({ type }: { type: ChannelType }): ReactNode {
  const navigate = useNavigate();
  const form = useForm<Record<string, string>>({
    initial: {
      internalName: '',
      ...settingValues(type),
    },
    fields: { internalName: { label: 'Name', rules: 'required' }, ...settingSpecs(type, 'new') },
    async onSubmit({ internalName, ...settings }) {
      const result = await api<{ channel: ChannelDetail }>('POST', '/api/channels', {
        type: type.type,
        internalName,
        settings,
      });
      if (result.success)
        await navigate({
          to: '/account/channels/$channel',
          params: { channel: String(result.channel.id) },
        });
      return result;
    },
  });

  return (
    <Form form={form}>
      <TextField
        {...form.field('internalName')}
        help="What your team calls it, such as Web store."
      />
      <SettingFields type={type} form={form} mode="new" />
      <SubmitRow needsNetwork isPending={form.submitting}>
        Connect
      </SubmitRow>
    </Form>
  );
}
