import { Clock } from 'lucide-react';
import { useState, type ReactNode } from 'react';
import { matchesWords } from '../../../domain/orders/search.ts';
import { PENDING_STATUSES } from '../../../domain/orders/status.ts';
import type { Order } from '../../../domain/wire/order.ts';
import { useApp } from '../../data/context.tsx';
import { NotDownloaded } from '../../shell/dead-ends.tsx';
import { SearchField } from '../../ui/fields.tsx';
import { EmptyState, Page } from '../../ui/layout.tsx';
import { ListFrame } from '../../ui/list-frame.tsx';
import { useSelection } from '../../ui/use-selection.ts';
import { BulkBar } from './bulk-bar.tsx';
import { ExportOrders } from './list-actions.tsx';
import { ReleaseButton } from './order-buttons.tsx';
import { OrderList } from './order-list.tsx';
import { itemsSummary } from './parts.tsx';
import { useSteadyOrders } from './use-steady-orders.ts';
import { waitingReason } from './waiting-reason.ts';

const isDone = ({ status }: Order): boolean => !PENDING_STATUSES.includes(status);

export function PendingPage(): ReactNode {
  const { downloaded, config } = useApp();
  const [search, setSearch] = useState('');
  const orders = useSteadyOrders(PENDING_STATUSES, 0)?.filter((order) =>
    matchesWords(order, search),
  );
  const pending = orders?.filter((order) => !isDone(order)) ?? [];
  const selection = useSelection(pending.map(({ id }) => id));

  return (
    <Page
      title="Pending Orders"
      subtitle="Reserved, but not to ship yet."
      size="fill"
      actions={<ExportOrders fileName="pending-orders.csv" orders={() => pending} />}
    >
      <ListFrame
        tools={<SearchField label="Order, buyer or SKU" value={search} onChange={setSearch} />}
      >
        <BulkBar orders={pending} selection={selection} />
        {!downloaded && <NotDownloaded what="Orders" />}
        {downloaded && orders?.length === 0 && (
          <EmptyState icon={Clock} title={search ? 'No order matches' : 'Nothing is pending'}>
            {!search &&
              'Orders wait here for payment, for their ship date, or for you to check them.'}
          </EmptyState>
        )}
        {downloaded && orders && orders.length > 0 && (
          <OrderList
            label="Pending orders"
            orders={orders}
            isDone={isDone}
            selection={selection}
            note={(order) =>
              isDone(order) ? itemsSummary(order) : waitingReason(order, config.timezone)
            }
            action={(order) => <ReleaseButton order={order} />}
          />
        )}
      </ListFrame>
    </Page>
  );
}
