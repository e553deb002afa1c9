import { Link } from '@tanstack/react-router';
import { Plus } from 'lucide-react';
import type { ReactNode } from 'react';
import { groupBy } from '../../../domain/collections.ts';
import {
  OPEN_STATUSES,
  OrderStatus,
  PENDING_STATUSES,
  SHIPPABLE_STATUSES,
} from '../../../domain/orders/status.ts';
import { inWorkOrder, urgencyOf } from '../../../domain/orders/urgency.ts';
import type { Order, OrderMetrics } from '../../../domain/wire/order.ts';
import { readOrdersIn } from '../../../offline/mirror.ts';
import { FromServer } from '../../api/server-data.tsx';
import { useServerData } from '../../api/use-server-data.ts';
import { useApp, useMirror } from '../../data/context.tsx';
import { useOrderCounts } from '../../data/use-order-counts.ts';
import { countOf, formatAmount, formatCount } from '../../format.ts';
import { NotDownloaded } from '../../shell/dead-ends.tsx';
import { LinkButton } from '../../ui/button.tsx';
import { Item, ItemList } from '../../ui/item-list.tsx';
import { Card, Columns, Muted, Page, TwoLines } from '../../ui/layout.tsx';
import { SimpleTable } from '../../ui/simple-table.tsx';
import { useNow } from '../../ui/use-now.ts';
import { Deadline } from './deadline.tsx';
import { FetchOrdersButton } from './list-actions.tsx';
import { OrderLink } from './order-buttons.tsx';
import styles from './orders.module.css';
import { itemsSummary, OrderBadges, recipientOf } from './parts.tsx';

const MOST_URGENT = 8;

export function OverviewPage(): ReactNode {
  const { downloaded, can } = useApp();
  const open = useMirror((db) => readOrdersIn(db, OPEN_STATUSES), []);
  const actions = (
    <>
      <FetchOrdersButton />
      {can('QuantityEdit') && (
        <LinkButton variant="primary" icon={Plus} to="/orders/new">
          New order
        </LinkButton>
      )}
    </>
  );

  return (
    <Page title="Orders Overview" actions={actions}>
      {!downloaded && <NotDownloaded what="Orders" />}
      {downloaded && open && (
        <>
          <Counts open={open} />
          <Columns
            aside={
              <>
                <Sales revision={open.length} />
                <ByChannel open={open} />
              </>
            }
          >
            <ShipNext open={open} />
          </Columns>
        </>
      )}
    </Page>
  );
}

function Counts({ open }: { open: Order[] }): ReactNode {
  const now = useNow();
  const exceptions = useOrderCounts()?.exceptions ?? 0;
  const inStatus = (statuses: readonly OrderStatus[]): number =>
    open.filter(({ status }) => statuses.includes(status)).length;
  const late = open.filter(
    (order) => SHIPPABLE_STATUSES.includes(order.status) && urgencyOf(order, now) === 'late',
  ).length;
  const tiles = [
    {
      label: 'To pack',
      count: inStatus([OrderStatus.Ready]),
      to: '/orders/ready',
      show: 'ready' as const,
    },
    {
      label: 'Packed',
      count: inStatus([OrderStatus.Packed]),
      to: '/orders/ready',
      show: 'packed' as const,
    },
    { label: 'Late', count: late, to: '/orders/ready', tone: styles.late },
    { label: 'Pending', count: inStatus(PENDING_STATUSES), to: '/orders/pending' },
    { label: 'Exceptions', count: exceptions, to: '/orders/exceptions', tone: styles.soon },
  ];
  return (
    <div className={styles.tiles}>
      {tiles.map(({ label, count, to, show, tone }) => (
        <Link key={label} to={to} search={{ show }}>
          {label}
          <strong className={count > 0 ? tone : undefined}>{formatCount(count)}</strong>
        </Link>
      ))}
    </div>
  );
}

function ShipNext({ open }: { open: Order[] }): ReactNode {
  const next = inWorkOrder(
    open.filter(({ status }) => SHIPPABLE_STATUSES.includes(status)),
    useNow(),
  ).slice(0, MOST_URGENT);
  if (next.length === 0) return <Card title="Ship next">Nothing is waiting to ship.</Card>;
  return (
    <Card title="Ship next" flush actions={<LinkButton to="/orders/ready">See all</LinkButton>}>
      <SimpleTable
        label="Most urgent orders"
        rows={next}
        keyOf={(order) => order.id}
        columns={[
          {
            header: 'Order',
            cell: (order) => (
              <TwoLines second={<span className={styles.clamped}>{itemsSummary(order)}</span>}>
                <OrderLink order={order} /> · {recipientOf(order)}
              </TwoLines>
            ),
          },
          {
            header: 'Status',
            optional: true,
            cell: (order) => (
              <div className={styles.oneLine}>
                <OrderBadges order={order} />
              </div>
            ),
          },
          { header: 'Ship by', numeric: true, cell: (order) => <Deadline order={order} /> },
        ]}
      />
    </Card>
  );
}

function Sales({ revision }: { revision: number }): ReactNode {
  const { currency } = useApp().config;
  const source = useServerData<{ metrics: OrderMetrics }>('/api/metrics/orders', revision);
  const row = (
    title: string,
    { count, value, other_currencies = [] }: OrderMetrics['ready'],
  ): ReactNode => (
    <div className={styles.figure}>
      <TwoLines second={countOf(count, 'order')}>{title}</TwoLines>{' '}
      {value !== undefined && (
        <strong className={styles.amounts}>
          {' '}
          {[{ currency, value }, ...other_currencies].map((each) => (
            <div key={each.currency}>{formatAmount(each.value, each.currency)}</div>
          ))}{' '}
        </strong>
      )}{' '}
    </div>
  );
  return (
    <Card title="Sales">
      <FromServer source={source}>
        {({ metrics }) => (
          <>
            {row('Last 24 Hours', metrics.P1Dx0)}
            {row('Last 30 Days', metrics.P30Dx0)}
          </>
        )}
      </FromServer>
    </Card>
  );
}

function ByChannel({ open }: { open: Order[] }): ReactNode {
  const { channels } = useApp();
  const groups = [...groupBy(open, (order) => order.channel)].sort(
    ([, a], [, b]) => b.length - a.length,
  );
  return (
    <Card title="Open by channel">
      {groups.length === 0 && <Muted>No order is open.</Muted>}
      {groups.length > 0 && (
        <ItemList>
          {groups.map(([channel, orders]) => (
            <Item
              key={channel}
              title={
                <Link to="/orders/search" search={{ channel, status: [...OPEN_STATUSES] }}>
                  {channels.get(channel)?.internalName}
                </Link>
              }
            >
              <strong className={styles.amounts}>{formatCount(orders.length)}</strong>
            </Item>
          ))}
        </ItemList>
      )}
    </Card>
  );
}
