import { useNavigate, useSearch } from '@tanstack/react-router';
import { CloudOff, ListFilter, SearchX } from 'lucide-react';
import { useCallback, useState, type ReactNode } from 'react';
import type { OrderFilter } from '../../../domain/orders/search.ts';
import { OPEN_STATUSES, OrderStatus } from '../../../domain/orders/status.ts';
import { explain } from '../../api/client.ts';
import { useApp } from '../../data/context.tsx';
import { countOf, formatCount } from '../../format.ts';
import { NotDownloaded } from '../../shell/dead-ends.tsx';
import { Button } from '../../ui/button.tsx';
import { SearchField } from '../../ui/fields.tsx';
import { EmptyState, Page } from '../../ui/layout.tsx';
import { ListFrame, ViewTab } from '../../ui/list-frame.tsx';
import { useSelection } from '../../ui/use-selection.ts';
import { useTypedText } from '../../ui/use-typed-text.ts';
import { BulkBar } from './bulk-bar.tsx';
import { ExportOrders } from './list-actions.tsx';
import { OrderList } from './order-list.tsx';
import styles from './orders.module.css';
import { FilterChips, FilterDialog } from './search-filters.tsx';
import { queryOf } from './search-params.ts';
import { useOrderSearch, type OrderSearch } from './use-order-search.ts';

const { Shipped, Fulfilled, Cancelled, Returned, PartiallyReturned } = OrderStatus;

const VIEWS: { label: string; status: OrderStatus[] | undefined }[] = [
  { label: 'All', status: undefined },
  { label: 'Open', status: [...OPEN_STATUSES] },
  { label: 'Shipped', status: [Shipped, Fulfilled] },
  { label: 'Returned', status: [Returned, PartiallyReturned] },
  { label: 'Cancelled', status: [Cancelled] },
];

export function SearchPage(): ReactNode {
  const { downloaded, can } = useApp();
  const filter = useSearch({ from: '/app/orders/search' });
  const navigate = useNavigate({ from: '/orders/search' });
  const setFilter = (search: OrderFilter): void => void navigate({ search });
  const saveText = useCallback(
    (q: string) =>
      navigate({
        search: (last) => ({ ...last, q: q || undefined }),
        replace: true,
        resetScroll: false,
      }),
    [navigate],
  );
  const [typed, setTyped] = useTypedText(filter.q ?? '', saveText);
  const [filtering, setFiltering] = useState(false);

  const search = useOrderSearch(filter, typed);
  const { orders, older } = search;
  const selection = useSelection(orders?.map(({ id }) => id) ?? []);
  const view = VIEWS.find(({ status }) => status?.join() === filter.status?.join());
  const isNarrowed = queryOf({ ...filter, q: typed || undefined }) !== queryOf({});
  const none = isNarrowed ? 'No order matches' : 'No orders yet';

  return (
    <Page
      title="Order Search"
      size="fill"
      actions={<ExportOrders fileName="orders.csv" orders={search.all} />}
    >
      <ListFrame
        views={VIEWS.map((each) => (
          <ViewTab
            key={each.label}
            to="/orders/search"
            search={{ ...filter, status: each.status }}
            activeOptions={{ exact: true, explicitUndefined: true }}
            current={each === view}
          >
            {each.label}
          </ViewTab>
        ))}
        tools={
          <>
            <SearchField
              label={can('PiiView') ? 'Order, buyer, SKU, tracking' : 'Order, SKU or tracking'}
              value={typed}
              onChange={(text) => setTyped(text.slice(0, 200))}
            />
            <Button icon={ListFilter} onPress={() => setFiltering(true)}>
              Filter
            </Button>
          </>
        }
      >
        <FilterChips filter={filter} statusShown={view !== undefined} onChange={setFilter} />
        <BulkBar orders={orders ?? []} selection={selection} />
        {!downloaded && <NotDownloaded what="Orders" />}
        {downloaded && orders?.length === 0 && (
          <div className={styles.fill}>
            {!older.loading && (
              <EmptyState icon={SearchX} title={older.failure ? 'No recent order matches' : none}>
                {isNarrowed
                  ? 'Try fewer words, or remove a filter.'
                  : 'Orders from every channel can be found here once they arrive.'}
              </EmptyState>
            )}
          </div>
        )}
        {downloaded && orders && orders.length > 0 && (
          <OrderList
            label="Orders"
            orders={orders}
            selection={selection}
            resetKey={queryOf({ ...filter, q: typed })}
          />
        )}
        {downloaded && orders && <Footer search={search} />}
      </ListFrame>
      {filtering && (
        <FilterDialog filter={filter} onChange={setFilter} onClose={() => setFiltering(false)} />
      )}
    </Page>
  );
}

/** How many were found, and whether that is all of them. */
function Footer({ search: { orders = [], total, older } }: { search: OrderSearch }): ReactNode {
  const { failure, loading, found } = older;
  const count = countOf(total, 'order');
  const shown = orders.length < total ? `${formatCount(orders.length)} of ${count}` : count;
  const offline = failure?.code === 'unreachable';

  return (
    <div className={styles.listFooter}>
      <span role="status" aria-busy={loading}>
        {offline && <CloudOff />}
        {shown}
        {loading && !found && !failure && ' so far. Searching older orders…'}
        {offline && '. You are offline, so orders closed over 30 days ago were not searched.'}
        {failure && !offline && `. Older orders were not searched. ${explain(failure)}`}
      </span>
      {(failure ?? found?.nextCursor) && (
        <Button isPending={loading} onPress={older.more}>
          {failure ? 'Try again' : 'Show older orders'}
        </Button>
      )}
    </div>
  );
}
