import { Link } from '@tanstack/react-router';
import { useState, type ReactNode } from 'react';
import { dayIn } from '../../../domain/days.ts';
import { outstanding } from '../../../domain/purchasing/delivery.ts';
import type { PurchaseOrder } from '../../../domain/wire/purchasing.ts';
import { useApp } from '../../data/context.tsx';
import { formatDay } from '../../format.ts';
import { Badge } from '../../ui/badge.tsx';
import { TwoLines } from '../../ui/layout.tsx';
import styles from '../products/products.module.css';

export function progressOf({ completed_on, draft, lines }: PurchaseOrder): keyof typeof TONES {
  if (completed_on !== null) return 'Completed';
  if (lines.every(({ received }) => received === 0)) return draft ? 'Draft' : 'Open';
  return lines.some((line) => outstanding(line) > 0) ? 'Part received' : 'Received';
}

const TONES = {
  Completed: 'neutral',
  Draft: 'neutral',
  Open: 'info',
  'Part received': 'special',
  Received: 'success',
} as const;

export function OrderBadge({ order }: { order: PurchaseOrder }): ReactNode {
  const { timezone } = useApp().config;
  const [today] = useState(() => dayIn(timezone, new Date().toISOString()));
  const progress = progressOf(order);
  const awaited = progress === 'Open' || progress === 'Part received';
  if (awaited && order.expected_on !== null && order.expected_on < today) {
    return <Badge tone="warning">{progress === 'Open' ? 'Late' : 'Rest is late'}</Badge>;
  }
  return <Badge tone={TONES[progress]}>{progress}</Badge>;
}

export function OrderLinks({ orders }: { orders: readonly PurchaseOrder[] }): ReactNode {
  if (orders.length === 0) return null;
  return (
    <ul className={styles.choices}>
      {orders.map((order) => (
        <li key={order.id}>
          <TwoLines
            second={
              order.completed_on === null && order.expected_on
                ? `Expected ${formatDay(order.expected_on)}`
                : `Ordered ${formatDay(order.ordered_on)}`
            }
          >
            <Link to="/products/purchase-orders/$id" params={{ id: String(order.id) }}>
              {order.po_number}
            </Link>
          </TwoLines>
          <OrderBadge order={order} />
        </li>
      ))}
    </ul>
  );
}
