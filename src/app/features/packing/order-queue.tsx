import { ChevronRight, PackageCheck } from 'lucide-react';
import type { ReactNode } from 'react';
import { Button as AriaButton } from 'react-aria-components';
import type { Order } from '../../../domain/wire/order.ts';
import { useApp, useMirror } from '../../data/context.tsx';
import { countOf, formatCount } from '../../format.ts';
import { Badge } from '../../ui/badge.tsx';
import { Card, EmptyState, Inline, Muted, TwoLines } from '../../ui/layout.tsx';
import { itemsSummary, OrderBadges, recipientOf } from '../orders/parts.tsx';
import { readOrdersToPack } from './chosen-orders.ts';
import { PackingActions } from './packing-actions.tsx';
import styles from './station.module.css';

const MAX_LISTED = 30;

interface Props {
  /** Without these, every order that is Ready. */
  orders: Order[] | undefined;
  onOpen: (orderId: number) => void;
}

/** For choosing an order without its slip. Half-packed boxes come first. */
export function OrderQueue({ orders: given, onOpen }: Props): ReactNode {
  const { channels } = useApp();
  const ready = useMirror(async (db) => (given ? [] : readOrdersToPack(db)), [given === undefined]);
  const begun = useMirror(
    async (db) => new Set(await db.boxes.filter(({ steps }) => steps.length > 0).primaryKeys()),
    [],
  );
  if (!ready || !begun) return null;

  const orders = (given ?? ready).toSorted(
    (a, b) => Number(begun.has(b.id)) - Number(begun.has(a.id)),
  );
  if (orders.length === 0) {
    return (
      <EmptyState icon={PackageCheck} title="Nothing left to pack">
        Orders that are Ready appear here.
      </EmptyState>
    );
  }
  return (
    <Card
      title={`${countOf(orders.length, 'order')} to pack`}
      actions={<PackingActions orderIds={given?.map(({ id }) => id)} printOnly />}
      flush
    >
      <ul className={styles.queue}>
        {orders.slice(0, MAX_LISTED).map((order) => (
          <li key={order.id}>
            <AriaButton onPress={() => onOpen(order.id)}>
              <TwoLines second={itemsSummary(order)}>
                <strong>{order.number}</strong> {recipientOf(order)}{' '}
                <Muted>· {channels.get(order.channel)?.internalName}</Muted>
              </TwoLines>
              <Inline>
                {begun.has(order.id) && <Badge tone="warning">Begun</Badge>}
                <OrderBadges order={order} />
              </Inline>
              <ChevronRight />
            </AriaButton>
          </li>
        ))}
        {orders.length > MAX_LISTED && (
          <li className={styles.more}>
            And {formatCount(orders.length - MAX_LISTED)} more. Any of their slips can be scanned.
          </li>
        )}
      </ul>
    </Card>
  );
}
