import { Link, useParams } from '@tanstack/react-router';
import { ChevronLeft, CircleCheck, SearchX } from 'lucide-react';
import { useEffect, useState, type ReactNode } from 'react';
import { MAX_DECISIONS } from '../../../domain/listings/import-job.ts';
import { CERTAIN } from '../../../domain/listings/matcher.ts';
import type { Channel } from '../../../domain/wire/channel.ts';
import type { Decision, RemoteListing } from '../../../domain/wire/remote-listing.ts';
import type { Task } from '../../../domain/wire/task.ts';
import { api } from '../../api/client.ts';
import { ServerButton } from '../../api/server-button.tsx';
import { FromServer } from '../../api/server-data.tsx';
import { useTask } from '../../api/use-task.ts';
import { useApp } from '../../data/context.tsx';
import { countOf, formatCount } from '../../format.ts';
import { NotDownloaded, NotFound } from '../../shell/dead-ends.tsx';
import { Banner } from '../../ui/banner.tsx';
import { SearchField, Select } from '../../ui/fields.tsx';
import { Card, EmptyState, Muted, Page } from '../../ui/layout.tsx';
import { ListFrame } from '../../ui/list-frame.tsx';
import { Progress } from '../../ui/progress.tsx';
import { decide, type BulkRules, type Exceptions } from './bulk-plan.ts';
import { BulkRows } from './bulk-rows.tsx';
import styles from './listing-import.module.css';
import { containing, STRONG_SCORE } from './parts.tsx';
import { useUnlinked } from './use-unlinked.ts';

const LINK_RULES = [
  { value: String(CERTAIN), label: 'The same SKU' },
  { value: String(STRONG_SCORE), label: `Scores from ${STRONG_SCORE}` },
  { value: '75', label: 'Scores from 75' },
  { value: '', label: 'Nothing' },
];
const CREATE_RULES = [
  { value: 'none', label: 'None' },
  { value: 'unmatched', label: 'Where nothing matches' },
  { value: 'all', label: 'For all the rest' },
];

export function BulkPage(): ReactNode {
  const { channels, downloaded } = useApp();
  const id = Number(useParams({ from: '/app/imports/bulk-unlinked/$channel' }).channel);
  const channel = channels.get(id);
  if (!downloaded) return <NotDownloaded what="Channels" />;
  return channel && !channel.hidden ? <BulkScreen key={id} channel={channel} /> : <NotFound />;
}

function BulkScreen({ channel }: { channel: Channel }): ReactNode {
  const source = useUnlinked(channel.id);
  const [task, setTask] = useTask();
  // The list that a batch was made from must not be offered again while the next one loads.
  const [spent, setSpent] = useState<RemoteListing[]>();
  const { reload } = source;
  const ended = task !== undefined && task.status !== 'running';
  useEffect(() => {
    if (ended) reload();
  }, [ended, reload]);

  function started(next: Task): void {
    setSpent(source.data);
    setTask(next);
  }

  return (
    <Page
      size="fill"
      title="Bulk Unlinked Listings"
      subtitle={channel.internalName}
      back={
        <Link to="/imports/unlinked" search={{ channel: channel.id }}>
          <ChevronLeft />
          Unlinked Listings
        </Link>
      }
    >
      {task && <BatchState task={task} />}
      {task?.status !== 'running' && (
        <FromServer source={source.data === spent ? { ...source, data: undefined } : source}>
          {(listings) =>
            listings.length > 0 ? (
              <Plan listings={listings} onStarted={started} />
            ) : (
              <EmptyState icon={CircleCheck} title="No unlinked listings">
                Every imported listing of {channel.internalName} has its product.
              </EmptyState>
            )
          }
        </FromServer>
      )}
    </Page>
  );
}

function BatchState({ task: { status, done, total, counts, message } }: { task: Task }): ReactNode {
  const { linked = 0, created = 0, failed = 0 } = counts;
  if (status === 'running')
    return (
      <Card>
        <Progress label="Linking listings" done={done} total={total} />
        <Muted>This goes on if you leave the page.</Muted>
      </Card>
    );
  const title = `Linked ${countOf(linked, 'listing')} and created ${countOf(created, 'product')}`;
  if (status === 'failed')
    return (
      <Banner tone="danger" title={title}>
        The rest was not done. {message}
      </Banner>
    );
  return (
    <Banner tone={failed > 0 ? 'warning' : 'success'} title={title}>
      {failed > 0 &&
        `${formatCount(failed)} could not be done. Those still unlinked come first, with the reason.`}
    </Banner>
  );
}

function Plan({
  listings,
  onStarted,
}: {
  listings: RemoteListing[];
  onStarted: (task: Task) => void;
}): ReactNode {
  const { can } = useApp();
  const [rules, setRules] = useState<BulkRules>({
    leastScore: can('ListingCreate') ? STRONG_SCORE : null,
    create: 'none',
  });
  const [exceptions, setExceptions] = useState<Exceptions>(new Map());
  const [search, setSearch] = useState('');
  const found = containing(listings, search).toSorted(
    (a, b) => Number(b.import !== undefined) - Number(a.import !== undefined),
  );
  const decisionFor = (listing: RemoteListing): Decision | null =>
    decide(listing, rules, exceptions);
  const decisions = found.flatMap((listing) => decisionFor(listing) ?? []).slice(0, MAX_DECISIONS);
  const created = decisions.filter(({ action }) => action === 'create').length;

  return (
    <ListFrame>
      <div className={styles.rules}>
        <Select
          label="Link"
          options={LINK_RULES}
          value={rules.leastScore ?? ''}
          disabled={!can('ListingCreate')}
          onChange={(score) => setRules({ ...rules, leastScore: score ? Number(score) : null })}
        />
        <Select
          label="Create products"
          options={CREATE_RULES}
          value={rules.create}
          disabled={!can('ProductCreate')}
          onChange={(create) => setRules({ ...rules, create: create as BulkRules['create'] })}
        />
        <SearchField label="Only listings with…" value={search} onChange={setSearch} />
      </div>
      {found.length > 0 ? (
        <BulkRows
          listings={found}
          resetKey={search}
          decisionFor={decisionFor}
          onDecide={(id, decision) => setExceptions(new Map(exceptions).set(id, decision))}
        />
      ) : (
        <EmptyState icon={SearchX} title="Nothing matches">
          Try fewer words.
        </EmptyState>
      )}
      <div className={styles.footer}>
        <span role="status">
          {formatCount(decisions.length - created)} to link, {formatCount(created)} to create,{' '}
          {formatCount(listings.length - decisions.length)} left
        </span>
        <ServerButton
          variant="primary"
          isDisabled={decisions.length === 0}
          call={() =>
            api<{ task: Task }>('POST', '/api/remote-listings/batch-process', {
              listings: decisions,
            })
          }
          onSuccess={({ task }) => onStarted(task)}
        >
          Process {countOf(decisions.length, 'listing')}
        </ServerButton>
      </div>
    </ListFrame>
  );
}
