import { CircleCheck } from 'lucide-react';
import { useState, type ReactNode } from 'react';
import {
  EXCEPTION_KINDS,
  EXCEPTION_STATUSES,
  exceptionsOf,
  isUnlinked,
  type ExceptionKind,
} from '../../../domain/orders/exceptions.ts';
import { inWorkOrder } from '../../../domain/orders/urgency.ts';
import { subjectOf } from '../../../domain/sync/overlay.ts';
import type { Order, OrderLine } from '../../../domain/wire/order.ts';
import { watchOrdersIn } from '../../../offline/watched-orders.ts';
import { useApp, useMirror } from '../../data/context.tsx';
import { NotDownloaded } from '../../shell/dead-ends.tsx';
import { Badge } from '../../ui/badge.tsx';
import { Item, ItemList } from '../../ui/item-list.tsx';
import { Card, EmptyState, Muted, Page } from '../../ui/layout.tsx';
import { useNow } from '../../ui/use-now.ts';
import { RejectedItem } from '../sync/needs-attention.tsx';
import { ExportOrders } from './list-actions.tsx';
import {
  CancelButton,
  LinkLineButton,
  OrderLink,
  RefusedShipmentButtons,
  ReleaseButton,
  UnpackedButton,
} from './order-buttons.tsx';
import { itemsSummary, recipientOf } from './parts.tsx';

interface Section {
  title: string;
  advice: string;
  /** Said as well to those who lack QuantityEdit, and so do not get the button for it. */
  withoutRights?: string;
  detail: (order: Order, channelName: string | undefined) => string;
  actions?: (order: Order) => ReactNode;
}

const linesOf = (order: Order, test: (line: OrderLine) => boolean): string =>
  itemsSummary({ ...order, lines: order.lines.filter(test) });

const SECTIONS: Record<ExceptionKind, Section> = {
  cancel_requested: {
    title: 'Cancellation requested',
    advice: 'Cancel the order here and refund it on the channel, or release it to ship anyway.',
    withoutRights: 'Cancelling needs the QuantityEdit permission, so ask someone who has it.',
    detail: itemsSummary,
    actions: (order) => (
      <>
        <CancelButton order={order} />
        <ReleaseButton order={order} />
      </>
    ),
  },
  unpack: {
    title: 'Cancelled after packing',
    advice: 'These items are on sale again. Find the box and put them back on the shelf.',
    detail: itemsSummary,
    actions: (order) => <UnpackedButton order={order} />,
  },
  short: {
    title: 'Short of stock',
    advice: 'Earlier orders take all that is on hand. Receive or count the stock, or cancel.',
    detail: (order) => linesOf(order, (line) => line.short),
  },
  unlinked: {
    title: 'Unlinked lines',
    advice: 'No product has the SKU that was sold, so no stock is reserved for it.',
    withoutRights: 'Linking needs the QuantityEdit permission, so ask someone who has it.',
    detail: (order) => linesOf(order, isUnlinked),
    actions: (order) => <LinkLineButton order={order} line={order.lines.find(isUnlinked)} />,
  },
  not_told: {
    title: 'Shipment refused by the channel',
    advice: 'Put the cause right and retry, or enter the shipment on the channel yourself.',
    detail: (order, channelName) =>
      [channelName, order.confirmation_error].filter(Boolean).join(' · '),
    actions: (order) => <RefusedShipmentButtons order={order} />,
  },
};

export function ExceptionsPage(): ReactNode {
  const { downloaded, rejections } = useApp();
  const now = useNow();
  const [readCandidates] = useState(() => watchOrdersIn(EXCEPTION_STATUSES));
  const orders = useMirror(readCandidates, []);
  const troubled = inWorkOrder(
    orders?.filter((order) => exceptionsOf(order).length > 0) ?? [],
    now,
  );
  const rejected = rejections.filter(({ command }) => subjectOf(command).table === 'orders');

  return (
    <Page
      title="Exceptions"
      subtitle="Orders that need somebody to decide or do something."
      size="narrow"
      actions={
        troubled.length > 0 && <ExportOrders fileName="exceptions.csv" orders={() => troubled} />
      }
    >
      {rejected.length > 0 && (
        <Card title="Rejected changes" actions={<Badge tone="danger">{rejected.length}</Badge>}>
          <Muted>These were made on this device, but the server could not accept them.</Muted>
          <ul>
            {rejected.map((rejection) => (
              <RejectedItem key={rejection.id} rejection={rejection} onOpen={() => undefined} />
            ))}
          </ul>
        </Card>
      )}
      {EXCEPTION_KINDS.map((kind) => (
        <SectionCard
          key={kind}
          section={SECTIONS[kind]}
          orders={troubled.filter((order) => exceptionsOf(order).includes(kind))}
        />
      ))}
      {!downloaded && <NotDownloaded what="Orders" />}
      {downloaded && orders && troubled.length + rejected.length === 0 && (
        <Card>
          <EmptyState icon={CircleCheck} title="No exceptions">
            Short stock, unlinked lines, awkward cancellations and refused shipments appear here.
          </EmptyState>
        </Card>
      )}
    </Page>
  );
}

function SectionCard({ section, orders }: { section: Section; orders: Order[] }): ReactNode {
  const { can, channels } = useApp();
  if (orders.length === 0) return null;
  return (
    <Card title={section.title} actions={<Badge tone="warning">{orders.length}</Badge>}>
      <Muted>
        {section.advice} {!can('QuantityEdit') && section.withoutRights}
      </Muted>
      <ItemList>
        {orders.map((order) => (
          <Item
            key={order.id}
            title={
              <>
                <OrderLink order={order} /> · {recipientOf(order)}
              </>
            }
            detail={section.detail(order, channels.get(order.channel)?.internalName)}
          >
            {section.actions?.(order)}
          </Item>
        ))}
      </ItemList>
    </Card>
  );
}
