import type { ReactNode } from 'react';
import { addDays, dayIn } from '../../../domain/days.ts';
import { urgencyOf } from '../../../domain/orders/urgency.ts';
import type { Order } from '../../../domain/wire/order.ts';
import { useApp } from '../../data/context.tsx';
import { useNow } from '../../ui/use-now.ts';
import styles from './orders.module.css';

const DAYS_WITHOUT_YEAR = 180;

/** When an order must ship by, coloured as that comes near. */
export function Deadline({ order }: { order: Order }): ReactNode {
  const { timezone: timeZone } = useApp().config;
  const now = useNow();
  const { shipBy } = order.detail;
  if (shipBy === null) return '—';

  const today = dayIn(timeZone, now);
  const nearby = {
    [addDays(today, -1)]: 'Yesterday',
    [today]: 'Today',
    [addDays(today, 1)]: 'Tomorrow',
  };
  const date = new Date(shipBy);
  const due = dayIn(timeZone, shipBy);
  const year = due < addDays(today, -DAYS_WITHOUT_YEAR) ? 'numeric' : undefined;
  const day =
    nearby[due] ??
    date.toLocaleDateString('en-US', { timeZone, year, month: 'short', day: 'numeric' });
  const urgency = urgencyOf(order, now);
  return (
    <time dateTime={shipBy} className={urgency && styles[urgency]}>
      {day}, {date.toLocaleTimeString('en-US', { timeZone, timeStyle: 'short' })}
    </time>
  );
}
