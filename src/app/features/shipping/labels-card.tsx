import type { ReactNode } from 'react';
import type { Order } from '../../../domain/wire/order.ts';
import { useApp } from '../../data/context.tsx';
import { Card } from '../../ui/layout.tsx';
import { LabelList, useOrderLabels } from './order-labels.tsx';

/** On an order's own screen, once it has any. */
export function LabelsCard({ order }: { order: Order }): ReactNode {
  const { can, config } = useApp();
  const source = useOrderLabels(
    order,
    config.enable_shipping && can('ShippingView', 'ShippingCreate'),
  );
  const { labels = [], unsettled = [] } = source.data ?? {};
  if (labels.length + unsettled.length === 0) return null;
  return (
    <Card title="Labels">
      <LabelList order={order} source={source} />
    </Card>
  );
}
