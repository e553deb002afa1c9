import { Link } from '@tanstack/react-router';
import type { ReactNode } from 'react';
import { cleanShippingMethod } from '../../../domain/orders/shipping-method.ts';
import { OrderStatus } from '../../../domain/orders/status.ts';
import { labelObstacle } from '../../../domain/shipping/obstacle.ts';
import type { Order } from '../../../domain/wire/order.ts';
import type { ShippingLabel } from '../../../domain/wire/shipping.ts';
import { useApp } from '../../data/context.tsx';
import { Badge } from '../../ui/badge.tsx';
import { Checkbox } from '../../ui/fields.tsx';
import { Inline, Muted, Stack } from '../../ui/layout.tsx';
import { SimpleTable } from '../../ui/simple-table.tsx';
import { PHONE, useMedia } from '../../ui/use-media.ts';
import { FlagBadge, useOrderFlags } from '../orders/order-flags.tsx';
import { OrderBadges, recipientOf } from '../orders/parts.tsx';
import { formatPostage } from '../postage/use-postage.ts';
import { inPoundsAndOunces } from './parcel-values.ts';
import { arrivalOf, TOO_SLOW } from './rate-choice.tsx';
import styles from './shipping.module.css';
import type { Quote } from './use-batch.ts';

export interface BatchRow {
  order: Order;
  labels: ShippingLabel[];
  quote: Quote | undefined;
  isIncluded: boolean;
}

interface Props {
  rows: BatchRow[];
  /** The orders that the person chose, which an order's own screen leads back to. */
  chosen: string | number | undefined;
  onInclude: (order: Order, isIncluded: boolean) => void;
}

export function BatchTable({ rows, chosen, onInclude }: Props): ReactNode {
  const { config } = useApp();
  const isPhone = useMedia(PHONE);
  const orderCell = ({ order, isIncluded, ...row }: BatchRow): ReactNode => (
    <div className={styles.order}>
      <Checkbox
        aria-label={`Include ${order.number}`}
        value={isIncluded}
        onChange={(value) => onInclude(order, value)}
      />
      <Stack gap={2}>
        <Inline>
          <Link to="/orders/shipping" search={{ orders: chosen, order: order.id }}>
            {order.number}
          </Link>
          <OrderBadges order={order} />
          <Flag order={order} />
        </Inline>
        <Muted>{recipientOf(order)}</Muted>
        {isPhone && <LabelState order={order} {...row} />}
      </Stack>
    </div>
  );
  return (
    <SimpleTable
      label="Orders to ship"
      rows={rows}
      keyOf={({ order }) => order.id}
      columns={[
        { header: 'Order', cell: orderCell },
        {
          header: "Buyer's method",
          optional: true,
          cell: ({ order }) =>
            cleanShippingMethod(order.detail.shippingMethod, config.shipping_method_rules),
        },
        !isPhone && { header: 'Label', cell: (row) => <LabelState {...row} /> },
        { header: 'Cost', numeric: true, cell: costOf },
      ]}
    />
  );
}

function costOf({ labels, quote }: BatchRow): ReactNode {
  if (labels.length > 0)
    return labels.map(({ id, cost }) => <div key={id}>{formatPostage(cost)}</div>);
  return formatPostage(quote && 'rate' in quote ? quote.rate.cost : undefined);
}

function Flag({ order }: { order: Order }): ReactNode {
  const [gravest] = useOrderFlags(order);
  return gravest && <FlagBadge type={gravest.type} />;
}

function LabelState({ order, labels, quote }: Omit<BatchRow, 'isIncluded'>): ReactNode {
  if (labels.length > 0)
    return labels.map(({ id, service, isSample, isOutdated }) => (
      <Inline key={id}>
        {service}
        <Badge tone="success">{isSample ? 'Sample bought' : 'Bought'}</Badge>
        {isOutdated && <Badge tone="danger">Order changed</Badge>}
      </Inline>
    ));
  const obstacle = order.status === OrderStatus.Shipped ? undefined : labelObstacle(order);
  if (obstacle || !quote) return <Muted>{obstacle ?? 'None yet'}</Muted>;
  if ('problem' in quote) return <span className={styles.problem}>{quote.problem}</span>;

  const { rate, rating } = quote;
  const { pounds, ounces } = inPoundsAndOunces(rating.ounces);
  const warning = [rating.addressWarning, !rating.meetsMethod && TOO_SLOW]
    .filter(Boolean)
    .join(' ');
  return (
    <Stack gap={2}>
      <span>{rate.service}</span>
      <Muted>
        {pounds} lb {ounces} oz · {arrivalOf(rate)}
      </Muted>
      {warning && <span className={styles.warning}>{warning}</span>}
    </Stack>
  );
}
