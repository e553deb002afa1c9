import { Link } from '@tanstack/react-router';
import type { ReactNode } from 'react';
import type { Order } from '../../../domain/wire/order.ts';
import { useApp } from '../../data/context.tsx';
import { formatAmount } from '../../format.ts';
import { Age } from '../../ui/age.tsx';
import { DataList, rowLink, type Column } from '../../ui/data-list.tsx';
import { Checkbox } from '../../ui/fields.tsx';
import { Inline, Stack, TwoLines } from '../../ui/layout.tsx';
import type { Selection } from '../../ui/use-selection.ts';
import { QuickViewButton } from '../quick-view/state.tsx';
import { itemsSummary, OrderBadges, recipientOf } from './order-parts.tsx';

interface Props {
  label: string;
  orders: readonly Order[];
  /** The order no longer belongs in this list, and only keeps its place. */
  isDone: (order: Order) => boolean;
  /** What stands under the recipient. By default, the items. */
  note?: (order: Order) => string;
  action: (order: Order) => ReactNode;
  selection?: Selection;
}

function OrderLink({ order }: { order: Order }): ReactNode {
  return (
    <Link className={rowLink} to="/orders/$id" params={{ id: String(order.id) }}>
      {order.number}
    </Link>
  );
}

function selectionColumn(
  selection: Selection,
  selectable: number,
  isDone: Props['isDone'],
): Column<Order> {
  const count = selection.ids.length;
  return {
    id: 'select',
    width: '20px',
    interactive: true,
    header: (
      <Checkbox
        aria-label="Select all"
        value={count > 0}
        isIndeterminate={count > 0 && count < selectable}
        onChange={selection.setAll}
      />
    ),
    cell: (order) =>
      !isDone(order) && (
        <Checkbox
          aria-label={`Select ${order.number}`}
          value={selection.has(order.id)}
          onChange={(on) => selection.set(order.id, on)}
        />
      ),
  };
}

export function OrderList({
  label,
  orders,
  isDone,
  note = itemsSummary,
  action,
  selection,
}: Props): ReactNode {
  const { channels, can } = useApp();
  const channelOf = (order: Order): string => channels.get(order.channel)?.internalName ?? '';

  const columns: (Column<Order> | false)[] = [
    selection !== undefined &&
      selectionColumn(selection, orders.filter((order) => !isDone(order)).length, isDone),
    {
      id: 'order',
      header: 'Order',
      width: 'minmax(96px, 130px)',
      cell: (order) => (
        <TwoLines second={channelOf(order)}>
          <OrderLink order={order} />
        </TwoLines>
      ),
    },
    {
      id: 'recipient',
      header: 'Recipient',
      width: 'minmax(0, 1fr)',
      cell: (order) => <TwoLines second={note(order)}>{recipientOf(order)}</TwoLines>,
    },
    {
      id: 'placed',
      header: 'Placed',
      width: '120px',
      wide: true,
      cell: (order) => (
        <TwoLines second={order.detail.shippingMethod}>
          <Age of={order.created_at} />
        </TwoLines>
      ),
    },
    can('ValueView') && {
      id: 'total',
      header: 'Subtotal',
      width: '90px',
      align: 'end',
      wide: true,
      cell: (order) => formatAmount(order.subtotal, order.currency),
    },
    {
      id: 'peek',
      header: 'View',
      width: '34px',
      wide: true,
      interactive: true,
      cell: ({ id, number }) => <QuickViewButton subject={{ table: 'orders', id }} name={number} />,
    },
    {
      id: 'status',
      header: 'Status',
      width: 'clamp(130px, 12vw, 180px)',
      cell: (order) => <OrderBadges order={order} />,
    },
    {
      id: 'action',
      header: 'Next step',
      width: '150px',
      align: 'end',
      interactive: true,
      cell: action,
    },
  ];

  return (
    <DataList
      label={label}
      columns={columns}
      heights={{ row: 64, card: 88 }}
      count={orders.length}
      rowAt={(index) => orders[index]}
      isDimmed={isDone}
      card={(order) => (
        <>
          <Stack gap={3}>
            <Inline>
              <OrderLink order={order} />
              <OrderBadges order={order} />
            </Inline>
            <TwoLines second={note(order)}>{recipientOf(order)}</TwoLines>
          </Stack>
          {action(order)}
        </>
      )}
    />
  );
}
