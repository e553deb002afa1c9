import { Clock } from 'lucide-react';
import { useState, type ReactNode } from 'react';
import { PENDING_STATUSES } from '../../../domain/orders/status.ts';
import { useApp } from '../../data/context.tsx';
import { NotDownloaded } from '../../shell/dead-ends.tsx';
import { SearchField } from '../../ui/fields.tsx';
import { EmptyState, Page } from '../../ui/layout.tsx';
import { ListFrame } from '../../ui/list-frame.tsx';
import { OrderList } from './order-list.tsx';
import { itemsSummary, matchesSearch, waitingReason } from './order-parts.tsx';
import { ReleaseButton } from './release-button.tsx';
import { useSteadyOrders } from './use-steady-orders.ts';

export function PendingPage(): ReactNode {
  const { downloaded } = useApp();
  const [search, setSearch] = useState('');
  const orders = useSteadyOrders(PENDING_STATUSES, 0)?.filter((order) =>
    matchesSearch(order, search),
  );

  return (
    <Page
      title="Pending Orders"
      subtitle="Their stock is reserved, but they should not ship yet."
      size="fill"
    >
      <ListFrame
        tools={<SearchField label="Order, buyer or SKU" value={search} onChange={setSearch} />}
      >
        {!downloaded && <NotDownloaded what="Orders" />}
        {downloaded && orders?.length === 0 && (
          <EmptyState icon={Clock} title={search ? 'No order matches' : 'Nothing is pending'} />
        )}
        {downloaded && orders && orders.length > 0 && (
          <OrderList
            label="Pending orders"
            orders={orders}
            isDone={({ status }) => !PENDING_STATUSES.includes(status)}
            note={(order) =>
              PENDING_STATUSES.includes(order.status) ? waitingReason(order) : itemsSummary(order)
            }
            action={(order) => <ReleaseButton order={order} />}
          />
        )}
      </ListFrame>
    </Page>
  );
}
