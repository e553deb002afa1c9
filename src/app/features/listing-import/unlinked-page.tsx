import { useNavigate, useSearch } from '@tanstack/react-router';
import { CircleCheck, SearchX } from 'lucide-react';
import { useCallback, useState, type ReactNode } from 'react';
import { groupBy } from '../../../domain/collections.ts';
import type { Cell } from '../../../domain/files/csv.ts';
import type { RemoteListing } from '../../../domain/wire/remote-listing.ts';
import { FromServer } from '../../api/server-data.tsx';
import { useConnectedChannels } from '../../data/use-connected-channels.ts';
import type { UnlinkedSearch } from '../../routes/listing-imports.ts';
import { LinkButton } from '../../ui/button.tsx';
import { SearchField } from '../../ui/fields.tsx';
import { FilterChip } from '../../ui/filter-chip.tsx';
import { EmptyState, Page } from '../../ui/layout.tsx';
import { ListFrame, ViewTab } from '../../ui/list-frame.tsx';
import { useTypedText } from '../../ui/use-typed-text.ts';
import { ExportButton } from '../export/export-button.tsx';
import { containing, MATCH_TYPES } from './parts.tsx';
import { UnlinkedRows } from './unlinked-rows.tsx';
import { useUnlinked } from './use-unlinked.ts';

const MATCH_OPTIONS = Object.entries(MATCH_TYPES) as [RemoteListing['match_type'], string][];

function exportRows(listings: readonly RemoteListing[]): Cell[][] {
  return [
    ['SKU', 'Title', 'Price', 'Available', 'Barcode', 'Listing', 'Best match', 'Score'],
    ...listings.map(({ sku, title, price, quantity, barcode, locator, matches: [best] }) => [
      ...[sku, title, price, quantity, barcode, locator],
      ...[best?.sku, best?.score],
    ]),
  ];
}

export function UnlinkedPage(): ReactNode {
  const search = useSearch({ from: '/app/imports/unlinked' });
  const navigate = useNavigate({ from: '/imports/unlinked' });
  const refine = useCallback(
    (changes: UnlinkedSearch) =>
      navigate({ search: (last) => ({ ...last, ...changes }), replace: true }),
    [navigate],
  );
  const saveText = useCallback((q: string) => refine({ q: q || undefined }), [refine]);
  const [text, setText] = useTypedText(search.q ?? '', saveText);

  const source = useUnlinked();
  const [linked, setLinked] = useState<ReadonlyMap<number, string>>(new Map());
  const all = source.data ?? [];
  const isLeft = ({ id }: RemoteListing): boolean => !linked.has(id);
  const left = all.filter(isLeft);
  const byChannel = groupBy(left, ({ channel }) => channel);
  const inView = all.filter(({ channel }) => channel === (search.channel ?? channel));
  const found = containing(inView, text).filter(
    ({ match_type }) => match_type === (search.match ?? match_type),
  );
  const [onlyChannel] = byChannel.size === 1 ? byChannel.keys() : [];
  const bulkChannel = inView.some(isLeft) ? (search.channel ?? onlyChannel) : undefined;

  const actions = (
    <>
      <ExportButton
        fileName="unlinked-listings.csv"
        rows={() => exportRows(found.filter(isLeft))}
      />
      {bulkChannel !== undefined && (
        <LinkButton
          variant="primary"
          to="/imports/bulk-unlinked/$channel"
          params={{ channel: String(bulkChannel) }}
        >
          Process in bulk
        </LinkButton>
      )}
    </>
  );
  const tools = (
    <>
      <FilterChip
        label="Match"
        value={search.match}
        options={MATCH_OPTIONS}
        onChange={(match) => void refine({ match })}
      />
      <SearchField label="Search listings" value={text} onChange={setText} />
    </>
  );

  return (
    <Page title="Unlinked Listings" size="fill" actions={actions}>
      <FromServer source={source}>
        {() => (
          <ListFrame
            views={<ChannelTabs search={search} total={left.length} byChannel={byChannel} />}
            tools={tools}
          >
            {found.length > 0 ? (
              <UnlinkedRows
                listings={found}
                linked={linked}
                resetKey={JSON.stringify(search)}
                onLinked={(id, sku) => setLinked((last) => new Map(last).set(id, sku))}
              />
            ) : (
              <NothingLeft isFiltered={inView.length > 0} />
            )}
          </ListFrame>
        )}
      </FromServer>
    </Page>
  );
}

function ChannelTabs({
  search,
  total,
  byChannel,
}: {
  search: UnlinkedSearch;
  total: number;
  byChannel: Map<number, RemoteListing[]>;
}): ReactNode {
  const tabs = useConnectedChannels()
    .filter(({ id }) => byChannel.has(id) || id === search.channel)
    .map(({ id, internalName }) => [id, internalName, byChannel.get(id)?.length ?? 0] as const);
  return [[undefined, 'All', total] as const, ...tabs].map(([channel, name, count]) => (
    <ViewTab
      key={channel ?? 'all'}
      to="/imports/unlinked"
      search={{ ...search, channel }}
      count={count}
      current={channel === search.channel}
    >
      {name}
    </ViewTab>
  ));
}

function NothingLeft({ isFiltered }: { isFiltered: boolean }): ReactNode {
  return isFiltered ? (
    <EmptyState icon={SearchX} title="Nothing matches">
      Try fewer words, or another kind of match.
    </EmptyState>
  ) : (
    <EmptyState
      icon={CircleCheck}
      title="No unlinked listings"
      action={<LinkButton to="/imports">Go to the overview</LinkButton>}
    >
      Import a channel again after you have added listings to it.
    </EmptyState>
  );
}
