import { Download } from 'lucide-react';
import { useEffect, type ReactNode } from 'react';
import type { Cell } from '../../../domain/files/csv.ts';
import type { ChannelDetail, RemoteListing } from '../../../domain/wire/channel.ts';
import type { Task } from '../../../domain/wire/task.ts';
import { allPages } from '../../api/all-pages.ts';
import { api } from '../../api/client.ts';
import { ServerButton } from '../../api/server-button.tsx';
import { useServerData } from '../../api/use-server-data.ts';
import { useTask } from '../../api/use-task.ts';
import { useApp } from '../../data/context.tsx';
import { countOf, formatCount } from '../../format.ts';
import { Banner } from '../../ui/banner.tsx';
import { Card, Figures, Inline, Muted, TwoLines } from '../../ui/layout.tsx';
import { Progress } from '../../ui/progress.tsx';
import { ExportButton } from '../export/export-button.tsx';
import { LinkProductButton } from '../products/link-product-button.tsx';
import styles from './channels.module.css';

const UNLINKED_SHOWN = 25;

interface Props {
  channel: ChannelDetail;
  reload: () => void;
}

export function ChannelListings({ channel, reload }: Props): ReactNode {
  const { can } = useApp();
  const [task, setTask] = useTask();
  const { linked, unlinked, queued, failed } = channel.listings;
  const fresh = linked + unlinked === 0;
  const finished = task?.status === 'done';
  useEffect(() => {
    if (finished) reload();
  }, [finished, reload]);

  const importButton = can('ListingCreate') && (
    <ServerButton
      variant={fresh ? 'primary' : 'secondary'}
      icon={Download}
      isDisabled={task?.status === 'running'}
      call={() => api<{ task: Task }>('POST', `/api/remote-listings/init-job/${channel.id}`)}
      onSuccess={(started) => setTask(started.task)}
    >
      Import listings
    </ServerButton>
  );

  return (
    <>
      <Card title="Listings" actions={importButton}>
        {task && <ImportState task={task} />}
        {fresh && !task && (
          <Muted>
            Importing reads the channel's listings and links each to the product with its SKU. It
            changes no price.
          </Muted>
        )}
        {!fresh && (
          <Figures
            items={[
              ['Linked', formatCount(linked)],
              ['Unlinked', formatCount(unlinked)],
              ['To be sent', formatCount(queued)],
              ['Refused', formatCount(failed)],
            ]}
          />
        )}
      </Card>
      {unlinked > 0 && can('ListingCreate') && (
        <UnlinkedListings channel={channel} reload={reload} />
      )}
    </>
  );
}

function ImportState({ task }: { task: Task }): ReactNode {
  if (task.status === 'running')
    return <Progress label="Importing listings" done={task.done} total={task.total} />;
  if (task.status === 'failed')
    return (
      <Banner tone="danger" title="The import stopped">
        {task.message}
      </Banner>
    );
  return (
    <Banner
      tone={task.problems.length > 0 ? 'warning' : 'success'}
      title={`Read ${countOf(task.done, 'listing')} and linked ${formatCount(task.counts.linked ?? 0)} by SKU`}
    >
      {task.problems
        .slice(0, 5)
        .map(({ message }) => message)
        .join(' ')}
    </Banner>
  );
}

async function unlinkedRows(channelId: number): Promise<Cell[][]> {
  const listings = await allPages<RemoteListing>('/api/remote-listings', 'listings', {
    channel: String(channelId),
  });
  return [
    ['SKU', 'Title', 'Price', 'Available', 'Listing'],
    ...listings.map(({ sku, title, price, quantity, locator }) => [
      sku,
      title,
      price,
      quantity,
      locator,
    ]),
  ];
}

function UnlinkedListings({ channel, reload }: Props): ReactNode {
  const { can } = useApp();
  const { unlinked } = channel.listings;
  const { data } = useServerData<{ listings: { data: RemoteListing[] } }>(
    `/api/remote-listings?channel=${channel.id}`,
    unlinked,
  );
  const more = unlinked > UNLINKED_SHOWN && (
    <Muted>
      The first {UNLINKED_SHOWN} of {formatCount(unlinked)}
    </Muted>
  );

  return (
    <Card
      title="Unlinked listings"
      actions={
        <>
          {more}
          <ExportButton fileName="unlinked-listings.csv" rows={() => unlinkedRows(channel.id)} />
        </>
      }
      flush
    >
      <ul className={styles.unlinked}>
        {data?.listings.data.slice(0, UNLINKED_SHOWN).map(({ id, title, sku }) => (
          <li key={id}>
            <TwoLines second={sku ?? 'No SKU'}>{title}</TwoLines>
            <Inline>
              <LinkProductButton
                name={title}
                link={(product) =>
                  api('POST', `/api/remote-listings/attach-product/${id}/${product.id}`)
                }
                onLinked={reload}
              />
              {can('ProductCreate') && (
                <ServerButton
                  call={() => api('POST', `/api/remote-listings/create-product/${id}`, {})}
                  onSuccess={reload}
                >
                  Create product
                </ServerButton>
              )}
            </Inline>
          </li>
        ))}
      </ul>
    </Card>
  );
}
