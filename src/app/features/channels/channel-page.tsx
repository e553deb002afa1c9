import { Link, useParams } from '@tanstack/react-router';
import { ChevronLeft, CloudOff } from 'lucide-react';
import type { ReactNode } from 'react';
import { useSnapshot } from 'valtio';
import type { ChannelDetail } from '../../../domain/wire/channel.ts';
import { api } from '../../api/client.ts';
import { ServerButton } from '../../api/server-button.tsx';
import { useServerData } from '../../api/use-server-data.ts';
import { useApp } from '../../data/context.tsx';
import { countOf } from '../../format.ts';
import { NotFound } from '../../shell/dead-ends.tsx';
import { showToast } from '../../state/toasts.ts';
import { Age } from '../../ui/age.tsx';
import { Banner } from '../../ui/banner.tsx';
import { Card, Columns, EmptyState, Facts, Page } from '../../ui/layout.tsx';
import { ChannelBadge } from './channel-list.tsx';
import { ChannelListings } from './channel-listings.tsx';
import { ChannelOptions, ChannelSlips, ConnectionSettings } from './channel-settings.tsx';

export function ChannelPage(): ReactNode {
  const id = Number(useParams({ from: '/app/account/channels/$channel' }).channel);
  const revision = useSnapshot(useApp().workspace.revisions).channels;
  const { data, failure, reload } = useServerData<{ channel: ChannelDetail }>(
    `/api/channels/${id}`,
    revision,
  );

  if (data) return <ChannelScreen key={id} channel={data.channel} reload={reload} />;
  if (failure?.code === 'not_found' || failure?.code === 'invalid_input') return <NotFound />;
  return (
    failure && (
      <EmptyState icon={CloudOff} title="Channel settings need the server">
        {failure.message}
      </EmptyState>
    )
  );
}

function ChannelScreen({
  channel,
  reload,
}: {
  channel: ChannelDetail;
  reload: () => void;
}): ReactNode {
  const { can, account } = useApp();
  const mayConfigure = can('ChannelConfig');
  const test = mayConfigure && (
    <ServerButton
      call={() => api<{ data: { name: string } }>('GET', `/api/channels/${channel.id}/test`)}
      onSuccess={({ data }) => showToast(`Connected to ${data.name}.`)}
    >
      Test connection
    </ServerButton>
  );

  return (
    <Page
      back={
        <Link to="/account/channels">
          <ChevronLeft />
          Channels
        </Link>
      }
      title={channel.internalName}
      status={<ChannelBadge channel={channel} />}
      subtitle={channel.typeName}
      actions={test}
    >
      {channel.error !== null && (
        <Banner tone="danger" title="The last exchange with this channel failed">
          {channel.error} Packhouse keeps trying.
        </Banner>
      )}
      {mayConfigure && !channel.enablePush && channel.listings.linked > 0 && (
        <StartSending channel={channel} reload={reload} />
      )}
      <Columns
        aside={
          <>
            <Card title="Orders">
              <Facts
                items={[
                  [
                    'How they arrive',
                    channel.webhook_active ? 'At once, by webhook' : 'Fetched every minute',
                  ],
                  [
                    'Last fetched',
                    channel.orders_fetched_at ? <Age of={channel.orders_fetched_at} /> : 'Never',
                  ],
                ]}
              />
            </Card>
            {mayConfigure && !account.demo && (
              <ConnectionSettings channel={channel} reload={reload} />
            )}
          </>
        }
      >
        <ChannelListings channel={channel} reload={reload} />
        {mayConfigure && <ChannelOptions channel={channel} reload={reload} />}
        {mayConfigure && <ChannelSlips channel={channel} reload={reload} />}
      </Columns>
    </Page>
  );
}

function StartSending({
  channel,
  reload,
}: {
  channel: ChannelDetail;
  reload: () => void;
}): ReactNode {
  const { queued } = channel.listings;
  const start = (
    <ServerButton
      variant="primary"
      call={() => api('PUT', `/api/channels/${channel.id}`, { enablePush: true })}
      onSuccess={reload}
    >
      Start sending
    </ServerButton>
  );
  return (
    <Banner
      tone="warning"
      title="Stock and prices are not being sent to this channel"
      action={start}
    >
      {queued === 0
        ? 'Its listings match Packhouse, so starting changes nothing now.'
        : `Starting will change ${countOf(queued, 'listing')} to match Packhouse.`}
    </Banner>
  );
}
