import { useSearch } from '@tanstack/react-router';
import { ClipboardList, EyeOff, Package, PackageCheck, SearchX, Truck } from 'lucide-react';
import { useState, type ReactNode } from 'react';
import { matchesWords } from '../../../domain/orders/search.ts';
import { OrderStatus, SHIPPABLE_STATUSES } from '../../../domain/orders/status.ts';
import type { Order } from '../../../domain/wire/order.ts';
import { readOrdersIn } from '../../../offline/mirror.ts';
import { useApp, useMirror } from '../../data/context.tsx';
import { formatCount } from '../../format.ts';
import { NotDownloaded } from '../../shell/dead-ends.tsx';
import { Button, LinkButton } from '../../ui/button.tsx';
import { SearchField } from '../../ui/fields.tsx';
import { EmptyState, Page } from '../../ui/layout.tsx';
import { ListFrame, ViewTab } from '../../ui/list-frame.tsx';
import { PHONE, useMedia } from '../../ui/use-media.ts';
import { useSelection } from '../../ui/use-selection.ts';
import { BulkBar } from './bulk-bar.tsx';
import { ExportOrders, FetchOrdersButton } from './list-actions.tsx';
import { OrderList } from './order-list.tsx';
import { useMoveOrders } from './use-move-orders.ts';
import { useSteadyOrders } from './use-steady-orders.ts';

const { Ready, Packed, Shipped } = OrderStatus;

const VIEWS = [
  { show: undefined, label: 'All', statuses: SHIPPABLE_STATUSES },
  { show: 'ready', label: 'To pack', statuses: [Ready] },
  { show: 'packed', label: 'Packed', statuses: [Packed] },
] as const;

export function ReadyPage(): ReactNode {
  const { downloaded } = useApp();
  const { show } = useSearch({ from: '/app/orders/ready' });
  const statuses: readonly OrderStatus[] = (VIEWS.find((view) => view.show === show) ?? VIEWS[0])
    .statuses;
  const [search, setSearch] = useState('');
  const [round, setRound] = useState(0);

  const shippable = useMirror((db) => readOrdersIn(db, SHIPPABLE_STATUSES), []);
  const orders = useSteadyOrders(statuses, round)?.filter((order) => matchesWords(order, search));
  const isDone = (order: Order): boolean => !statuses.includes(order.status);
  const open = orders?.filter((order) => !isDone(order)) ?? [];
  const doneCount = (orders?.length ?? 0) - open.length;
  const selection = useSelection(open.map(({ id }) => id));

  const views = VIEWS.map((view) => {
    const count = shippable?.filter(({ status }) =>
      view.statuses.some((wanted) => wanted === status),
    ).length;
    return (
      <ViewTab
        key={view.label}
        to="/orders/ready"
        search={{ show: view.show }}
        current={view.show === show}
        count={downloaded ? count : undefined}
      >
        {view.label}
      </ViewTab>
    );
  });
  const tools = (
    <>
      {doneCount > 0 && (
        <Button variant="quiet" icon={EyeOff} onPress={() => setRound(round + 1)}>
          Hide {formatCount(doneCount)} done
        </Button>
      )}
      <SearchField label="Order, buyer or SKU" value={search} onChange={setSearch} />
    </>
  );
  const actions = (
    <>
      {shippable?.some(({ status }) => status === Ready) && (
        <LinkButton icon={ClipboardList} to="/orders/pick-list">
          Start picking
        </LinkButton>
      )}
      <FetchOrdersButton />
      <ExportOrders fileName="ready-orders.csv" orders={() => open} />
    </>
  );

  return (
    <Page title="Ready to Ship" size="fill" actions={actions}>
      <ListFrame views={views} tools={tools}>
        <BulkBar orders={open} selection={selection} />
        {!downloaded && <NotDownloaded what="Orders" />}
        {downloaded && orders?.length === 0 && <NoOrders searching={search !== ''} />}
        {downloaded && orders && orders.length > 0 && (
          <OrderList
            label="Orders ready to ship"
            orders={orders}
            isDone={isDone}
            selection={selection}
            action={(order) => !isDone(order) && <NextStep order={order} />}
          />
        )}
      </ListFrame>
    </Page>
  );
}

/** A second tap lands on the button that replaced the first, so that one ignores taps for a moment. */
const DOUBLE_TAP_MS = 600;

function NextStep({ order }: { order: Order }): ReactNode {
  const moveOrders = useMoveOrders();
  const [last, setLast] = useState({ id: 0, atMs: 0 });
  const phone = useMedia(PHONE);
  const packing = order.status === Ready;
  const label = packing ? 'Mark packed' : 'Mark shipped';

  function advance(): void {
    if (last.id === order.id && performance.now() - last.atMs < DOUBLE_TAP_MS) return;
    setLast({ id: order.id, atMs: performance.now() });
    void moveOrders([order], packing ? Packed : Shipped);
  }

  return (
    <Button
      icon={packing ? Package : Truck}
      aria-label={`${label}: ${order.number}`}
      onPress={advance}
    >
      {phone ? undefined : label}
    </Button>
  );
}

function NoOrders({ searching }: { searching: boolean }): ReactNode {
  if (searching)
    return (
      <EmptyState icon={SearchX} title="No order matches">
        Try an order number, a buyer's name or a SKU.
      </EmptyState>
    );
  return (
    <EmptyState icon={PackageCheck} title="All caught up">
      Paid orders appear here as they arrive from your channels.
    </EmptyState>
  );
}
