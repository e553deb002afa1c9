import { Tag } from 'lucide-react';
import type { ReactNode } from 'react';
import { labelObstacle } from '../../../domain/shipping/obstacle.ts';
import type { Order } from '../../../domain/wire/order.ts';
import { useApp } from '../../data/context.tsx';
import { isFor, TARGETS } from '../../shell/targets.ts';
import { LinkButton } from '../../ui/button.tsx';

/** The way from a choice of orders to buying their labels. */
export function LabelsLink({ orders }: { orders: readonly Order[] }): ReactNode {
  const ids = orders.filter((order) => !labelObstacle(order)).map(({ id }) => id);
  if (!isFor(TARGETS['orders.shipping'], useApp()) || ids.length === 0) return null;
  const isSingle = ids.length === 1;
  return (
    <LinkButton
      icon={Tag}
      to="/orders/shipping"
      search={isSingle ? { order: ids[0] } : { orders: ids.join() }}
    >
      {isSingle ? 'Buy label' : 'Buy labels'}
    </LinkButton>
  );
}
