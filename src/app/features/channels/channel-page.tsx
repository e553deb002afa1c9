import { Link, useNavigate, useParams } from '@tanstack/react-router';
import { ChevronLeft, CloudOff } from 'lucide-react';
import type { ReactNode } from 'react';
import { useSnapshot } from 'valtio';
import type { ChannelDetail } from '../../../domain/wire/channel.ts';
import { api } from '../../api/client.ts';
import { DeleteButton } from '../../api/delete-button.tsx';
import { ServerButton } from '../../api/server-button.tsx';
import { useServerData } from '../../api/use-server-data.ts';
import { useApp } from '../../data/context.tsx';
import { NotFound } from '../../shell/dead-ends.tsx';
import { showToast } from '../../state/toasts.ts';
import { Card, Columns, EmptyState, Page } from '../../ui/layout.tsx';
import { ChannelHealth, ChannelLog } from './channel-health.tsx';
import { ChannelBadge } from './channel-list.tsx';
import { ChannelListings } from './channel-listings.tsx';
import { ChannelNotices } from './channel-notices.tsx';
import { ChannelOptions, ChannelSlips, ConnectionSettings } from './channel-settings.tsx';
import { Limitations } from './limitations.tsx';

export function ChannelPage(): ReactNode {
  const id = Number(useParams({ from: '/app/account/channels/$channel' }).channel);
  const revision = useSnapshot(useApp().workspace.revisions).channels;
  const { data, failure, reload } = useServerData<{ channel: ChannelDetail }>(
    `/api/channels/${id}`,
    revision,
  );

  if (data)
    return <ChannelScreen key={id} channel={data.channel} reload={reload} revision={revision} />;
  if (failure?.code === 'not_found' || failure?.code === 'invalid_input') return <NotFound />;
  return (
    failure && (
      <EmptyState icon={CloudOff} title="Channel settings need the server">
        {failure.message}
      </EmptyState>
    )
  );
}

interface Props {
  channel: ChannelDetail;
  reload: () => void;
}

function ChannelScreen({ revision, ...props }: Props & { revision: number }): ReactNode {
  const { can, account } = useApp();
  const { channel } = props;
  const mayConfigure = can('ChannelConfig');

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
      subtitle={[channel.typeName, channel.externalName].filter(Boolean).join(' · ')}
      actions={<Actions {...props} />}
    >
      <ChannelNotices {...props} />
      <Columns
        aside={
          <>
            <ChannelHealth channel={channel} />
            <Card title="Limits of this channel">
              <Limitations of={channel} />
            </Card>
            {mayConfigure && !account.demo && <ConnectionSettings {...props} />}
          </>
        }
      >
        <ChannelListings channel={channel} />
        {mayConfigure && (
          <>
            <ChannelOptions {...props} />
            {!channel.noOrders && <ChannelSlips {...props} />}
            <ChannelLog channelId={channel.id} revision={revision} />
          </>
        )}
      </Columns>
    </Page>
  );
}

function Actions({ channel: { id, internalName, paused }, reload }: Props): ReactNode {
  const { can, workspace } = useApp();
  const navigate = useNavigate();
  const path = `/api/channels/${id}`;
  const leave = (): Promise<unknown> =>
    navigate({ to: '/account/channels' }).then(workspace.synced);

  return (
    <>
      {can('ChannelConfig') && (
        <ServerButton
          call={() => api<{ data: { name: string } }>('GET', `${path}/test`)}
          onSuccess={({ data }) => showToast(`Connected to ${data.name}.`)}
        >
          Test connection
        </ServerButton>
      )}
      {can('ChannelConfig') && !paused && (
        <ServerButton call={() => api('PUT', path, { paused: true })} onSuccess={reload}>
          Pause
        </ServerButton>
      )}
      {can('ChannelDelete') && (
        <DeleteButton noun="channel" name={internalName} path={path} onDone={leave}>
          Its credentials and the links to its listings are deleted. Its past orders stay. Its
          listings stay on sale at their last quantities.
        </DeleteButton>
      )}
    </>
  );
}
