import { Gift, Layers } from 'lucide-react';
import { useMemo, type ReactNode } from 'react';
import { cleanShippingMethod } from '../../../domain/orders/shipping-method.ts';
import { isOpen } from '../../../domain/orders/status.ts';
import { recipientGroups } from '../../../domain/orders/urgency.ts';
import type { Order } from '../../../domain/wire/order.ts';
import { useApp } from '../../data/context.tsx';
import { formatAmount } from '../../format.ts';
import { Age } from '../../ui/age.tsx';
import { Badge } from '../../ui/badge.tsx';
import { DataList, rowLink, type Column } from '../../ui/data-list.tsx';
import { Checkbox } from '../../ui/fields.tsx';
import { Muted, TwoLines } from '../../ui/layout.tsx';
import { useMedia, WIDE } from '../../ui/use-media.ts';
import type { Selection } from '../../ui/use-selection.ts';
import { QuickViewButton } from '../quick-view/state.tsx';
import { Deadline } from './deadline.tsx';
import { OrderLink } from './order-buttons.tsx';
import { FlagBadge, useOrderFlags } from './order-flags.tsx';
import styles from './orders.module.css';
import { itemsSummary, OrderBadges, recipientOf } from './parts.tsx';

/** Beside a next step, the recipient needs the room more. */
const ROOM_FOR_SUBTOTAL = '(width >= 1400px)';

interface Props {
  label: string;
  orders: readonly Order[];
  /** The order no longer belongs in this list, and only keeps its place. */
  isDone?: (order: Order) => boolean;
  /** What stands under the recipient. By default, the items. */
  note?: (order: Order) => string;
  action?: (order: Order) => ReactNode;
  selection: Selection;
  /** The list goes back to its top when this changes. */
  resetKey?: string;
}

export function OrderList({
  label,
  orders,
  isDone = () => false,
  note = itemsSummary,
  action,
  selection,
  resetKey,
}: Props): ReactNode {
  const { channels, config, can } = useApp();
  const groups = useMemo(
    () => recipientGroups(orders.filter(({ status }) => isOpen(status))),
    [orders],
  );
  const selected = selection.ids.length;
  const wide = useMedia(WIDE);
  const showsSubtotal = useMedia(ROOM_FOR_SUBTOTAL) || action === undefined;

  const checkbox = (order: Order): ReactNode => (
    <Checkbox
      aria-label={`Select ${order.number}`}
      isDisabled={isDone(order)}
      value={!isDone(order) && selection.has(order.id)}
      onChange={(on) => selection.set(order.id, on)}
    />
  );
  const recipient = (order: Order): ReactNode => (
    <TwoLines second={note(order)}>
      <Recipient order={order} group={groups.get(order.id)} />
    </TwoLines>
  );

  const columns: (Column<Order> | false)[] = [
    {
      id: 'select',
      width: '20px',
      interactive: true,
      header: (
        <Checkbox
          aria-label="Select all"
          value={selected > 0}
          isIndeterminate={
            selected > 0 && selected < orders.filter((order) => !isDone(order)).length
          }
          onChange={selection.setAll}
        />
      ),
      cell: (order) => !isDone(order) && checkbox(order),
    },
    {
      id: 'order',
      header: 'Order',
      width: wide ? 'clamp(96px, 10vw, 168px)' : 'minmax(96px, 0.9fr)',
      cell: (order) => (
        <TwoLines second={channels.get(order.channel)?.internalName}>
          <OrderLink order={order} className={rowLink} />
        </TwoLines>
      ),
    },
    { id: 'recipient', header: 'Recipient', width: 'minmax(0, 1fr)', cell: recipient },
    {
      id: 'dates',
      header: action ? 'Ship by' : 'Placed',
      width: '156px',
      wide: true,
      cell: (order) => (
        <TwoLines
          second={cleanShippingMethod(order.detail.shippingMethod, config.shipping_method_rules)}
        >
          {action ? <Due order={order} /> : <Placed order={order} />}
        </TwoLines>
      ),
    },
    can('ValueView') &&
      showsSubtotal && {
        id: 'total',
        header: 'Subtotal',
        width: '80px',
        align: 'end',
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
      width: wide ? 'clamp(140px, 9vw, 190px)' : '180px',
      cell: (order) =>
        wide || !action || order.detail.shipBy === null ? (
          <OrderBadges order={order} />
        ) : (
          <TwoLines second={<Deadline order={order} />}>
            <div className={styles.oneLine}>
              <OrderBadges order={order} />
            </div>
          </TwoLines>
        ),
    },
    action !== undefined && {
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
      heights={{ row: 64, card: 92 }}
      count={orders.length}
      rowAt={(index) => orders[index]}
      isDimmed={isDone}
      resetKey={resetKey}
      card={(order) => (
        <>
          {checkbox(order)}
          <div className={styles.cardText}>
            <div className={styles.oneLine}>
              <OrderLink order={order} className={rowLink} />
              <OrderBadges order={order} />
            </div>
            {recipient(order)}
          </div>
          {action?.(order)}
        </>
      )}
    />
  );
}

function Due({ order }: { order: Order }): ReactNode {
  if (order.detail.shipBy !== null) return <Deadline order={order} />;
  return (
    <Muted>
      Placed <Age of={order.created_at} />
    </Muted>
  );
}

function Placed({ order }: { order: Order }): ReactNode {
  const { timezone: timeZone } = useApp().config;
  return new Date(order.created_at).toLocaleDateString('en-US', { dateStyle: 'medium', timeZone });
}

function Recipient({ order, group }: { order: Order; group: Order[] | undefined }): ReactNode {
  const [gravest] = useOrderFlags(order);
  return (
    <div className={styles.oneLine}>
      <span className={styles.name}>{recipientOf(order)}</span>
      {gravest && <FlagBadge type={gravest.type} />}
      {group && (
        <Badge tone="special" icon={Layers}>
          {group.indexOf(order) + 1} of {group.length}
          <span className={styles.roomy}> to this recipient</span>
        </Badge>
      )}
      {order.detail.gift && <Gift role="img" aria-label="Gift" color="var(--text-muted)" />}
    </div>
  );
}
