import { useState, type ReactNode } from 'react';
import type { ChannelDetail, LogEntry } from '../../../domain/wire/channel.ts';
import { api } from '../../api/client.ts';
import { ServerButton } from '../../api/server-button.tsx';
import { FromServer } from '../../api/server-data.tsx';
import { useServerData } from '../../api/use-server-data.ts';
import { useApp } from '../../data/context.tsx';
import { countOf, formatDateTime } from '../../format.ts';
import { showToast } from '../../state/toasts.ts';
import { Age } from '../../ui/age.tsx';
import { Badge } from '../../ui/badge.tsx';
import { Button } from '../../ui/button.tsx';
import { Item, ItemList } from '../../ui/item-list.tsx';
import { Card, Facts, Inline, Muted } from '../../ui/layout.tsx';

const FIRST_ENTRIES = 5;

export function ChannelHealth({ channel }: { channel: ChannelDetail }): ReactNode {
  const { can } = useApp();
  const { id, listings, shipments_queued, noOrders } = channel;
  const when = (at: string | null): ReactNode => (at ? <Age of={at} /> : 'Never');
  const aboutOrders: [string, ReactNode][] = [
    ['Orders arrive', channel.webhook_active ? 'At once, by webhook' : 'By polling'],
    ['Orders last fetched', when(channel.orders_fetched_at)],
  ];
  const action = (name: string, label: string, done: string): ReactNode => (
    <ServerButton
      call={() => api('POST', `/api/channels/${id}/${name}`)}
      onSuccess={() => showToast(done)}
    >
      {label}
    </ServerButton>
  );

  return (
    <Card title="Health">
      <Facts
        items={[
          ...(noOrders ? [] : aboutOrders),
          ['Listings last sent', when(channel.pushed_at)],
          ['Listings last compared', when(channel.checked_at)],
          [
            'Waiting to be sent',
            countOf(listings.queued, 'listing') +
              (noOrders ? '' : `, ${countOf(shipments_queued, 'shipment')}`),
          ],
        ]}
      />
      {can('ChannelConfig') && !channel.paused && !channel.awaitsSignIn && (
        <Inline>
          {action(
            'sync',
            'Sync now',
            `${noOrders ? 'Sending' : 'Fetching orders, and sending'} whatever waits or was refused.`,
          )}
          {action('check', 'Compare now', 'Comparing its listings. The result goes in the log.')}
        </Inline>
      )}
    </Card>
  );
}

export function ChannelLog({
  channelId,
  revision,
}: {
  channelId: number;
  revision: number;
}): ReactNode {
  const { timezone } = useApp().config;
  const source = useServerData<{ log: LogEntry[] }>(`/api/channels/${channelId}/log`, revision);
  const [showsAll, setShowsAll] = useState(false);
  const more = !showsAll && (source.data?.log.length ?? 0) > FIRST_ENTRIES && (
    <Button onPress={() => setShowsAll(true)}>Show all</Button>
  );

  return (
    <Card title="Log" actions={more}>
      <FromServer source={source}>
        {({ log }) =>
          log.length === 0 ? (
            <Muted>Problems, checks and changes to this channel are listed here.</Muted>
          ) : (
            <ItemList>
              {log.slice(0, showsAll ? undefined : FIRST_ENTRIES).map(({ id, text, at, level }) => (
                <Item key={id} title={text} detail={formatDateTime(at, timezone)}>
                  {level === 'problem' && <Badge tone="danger">Problem</Badge>}
                </Item>
              ))}
            </ItemList>
          )
        }
      </FromServer>
    </Card>
  );
}
