import { Link, useSearch } from '@tanstack/react-router';
import { ClipboardList } from 'lucide-react';
import type { ReactNode } from 'react';
import type { Cell } from '../../../domain/files/csv.ts';
import { totalCost } from '../../../domain/purchasing/totals.ts';
import type { PurchaseOrder } from '../../../domain/wire/purchasing.ts';
import { readPurchaseOrders } from '../../../offline/purchasing.ts';
import { useApp, useMirror } from '../../data/context.tsx';
import { formatAmount, formatDay } from '../../format.ts';
import { NotDownloaded } from '../../shell/dead-ends.tsx';
import { rowLink } from '../../ui/data-list.tsx';
import { EmptyState, Page, TwoLines } from '../../ui/layout.tsx';
import { ViewTab } from '../../ui/list-frame.tsx';
import { RecordList, type RecordColumn } from '../../ui/record-list.tsx';
import { ExportButton } from '../export/export-button.tsx';
import { NewOrderButton } from './new-order-button.tsx';
import { OrderBadge, progressOf } from './parts.tsx';

const ROUTE = '/products/purchase-orders';
const DEFAULT_COLUMNS = ['orderedOn', 'vendor', 'expectedOn', 'completedOn'];

export function PurchaseOrdersPage(): ReactNode {
  const { view } = useSearch({ from: `/app${ROUTE}` });
  const { can, downloaded } = useApp();
  const orders = useMirror(readPurchaseOrders, []);
  const columns = useColumns();
  if (!downloaded) return <NotDownloaded what="Purchase orders" />;

  const open = orders?.filter(({ completed_on }) => completed_on === null);
  const completed = orders?.filter(({ completed_on }) => completed_on !== null);
  const views = (
    <>
      <ViewTab to={ROUTE} activeOptions={{ exact: true }} current={!view} count={open?.length}>
        Open
      </ViewTab>
      <ViewTab
        to={ROUTE}
        search={{ view: 'completed' }}
        current={view === 'completed'}
        count={completed?.length}
      >
        Completed
      </ViewTab>
    </>
  );

  const shown = view ? completed : open;
  const actions = (
    <>
      <ExportButton
        fileName="purchase-orders.csv"
        rows={() => exportRows(shown ?? [], can('CostView'))}
      />
      <NewOrderButton />
    </>
  );

  return (
    <Page title="Purchase Orders" size="fill" actions={actions}>
      <RecordList
        label="Purchase orders"
        views={views}
        rows={shown}
        columns={columns}
        defaultColumns={DEFAULT_COLUMNS}
        card={(order) => (
          <>
            <TwoLines second={`${order.vendor_name} · ${formatDay(order.ordered_on)}`}>
              {orderLink(order)}
            </TwoLines>
            <OrderBadge order={order} />
          </>
        )}
        empty={
          <EmptyState
            icon={ClipboardList}
            title={view ? 'No completed orders' : 'Nothing is on order'}
          >
            What you order from a vendor counts as incoming until you receive it.
          </EmptyState>
        }
      />
    </Page>
  );
}

/** A row for each line, and one for an order that has none yet. */
function exportRows(orders: readonly PurchaseOrder[], withCosts: boolean): Cell[][] {
  const header = [
    'PO number',
    'Vendor',
    'Ordered',
    'Expected',
    'Completed',
    'Item',
    'Code',
    'Quantity',
    'Received',
  ];
  const rows = orders.flatMap((order) => {
    const { po_number, vendor_name, ordered_on, expected_on, completed_on } = order;
    const facts = [po_number, vendor_name, ordered_on, expected_on, completed_on];
    if (order.lines.length === 0) return [facts];
    return order.lines.map((line) => [
      ...facts,
      line.name,
      line.code,
      line.quantity,
      line.received,
      ...(withCosts ? [line.unit_cost] : []),
    ]);
  });
  return [withCosts ? [...header, 'Unit cost'] : header, ...rows];
}

function orderLink({ id, po_number }: PurchaseOrder): ReactNode {
  return (
    <Link className={rowLink} to="/products/purchase-orders/$id" params={{ id: String(id) }}>
      {po_number}
    </Link>
  );
}

function dayColumn(
  id: string,
  header: string,
  field: 'ordered_on' | 'expected_on' | 'completed_on',
): RecordColumn<PurchaseOrder> {
  return {
    id,
    header,
    width: 'minmax(0, 1fr)',
    value: (order) => order[field] ?? '',
    cell: (order) => formatDay(order[field]),
  };
}

function useColumns(): (RecordColumn<PurchaseOrder> | false)[] {
  const { can, config } = useApp();
  return [
    dayColumn('orderedOn', 'Ordered', 'ordered_on'),
    {
      id: 'vendor',
      header: 'Vendor',
      width: 'minmax(0, 1.3fr)',
      value: (order) => order.vendor_name,
      cell: (order) => order.vendor_name,
    },
    {
      id: 'poNumber',
      header: 'PO number',
      width: 'minmax(190px, 1.4fr)',
      fixed: true,
      value: (order) => order.po_number,
      cell: (order) => (
        <>
          {orderLink(order)} {progressOf(order) !== 'Completed' && <OrderBadge order={order} />}
        </>
      ),
    },
    dayColumn('expectedOn', 'Expected', 'expected_on'),
    dayColumn('completedOn', 'Completed', 'completed_on'),
    {
      id: 'lines',
      header: 'Lines',
      width: '64px',
      align: 'end',
      value: ({ lines }) => lines.length,
      cell: ({ lines }) => lines.length,
    },
    can('CostView') && {
      id: 'total',
      header: 'Total',
      width: '110px',
      align: 'end',
      value: ({ lines }) => Number(totalCost(lines)),
      cell: ({ lines }) => formatAmount(totalCost(lines), config.currency),
    },
  ];
}
