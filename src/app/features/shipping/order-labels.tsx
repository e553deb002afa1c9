import { useState, type ReactNode } from 'react';
import { PENDING_STATUSES, OrderStatus } from '../../../domain/orders/status.ts';
import type { Order } from '../../../domain/wire/order.ts';
import type { Payment, ShippingLabel } from '../../../domain/wire/shipping.ts';
import { api, explain } from '../../api/client.ts';
import { OnlineButton } from '../../api/server-button.tsx';
import { useServerData, type ServerData } from '../../api/use-server-data.ts';
import { useApp } from '../../data/context.tsx';
import { showError, showToast } from '../../state/toasts.ts';
import { Badge, type Tone } from '../../ui/badge.tsx';
import { Confirm } from '../../ui/confirm.tsx';
import { Inline, Muted, Stack } from '../../ui/layout.tsx';
import { Unsettled } from '../postage/unsettled.tsx';
import { formatPostage } from '../postage/use-postage.ts';
import { LabelPaperChoice, PrintButtons } from './printing.tsx';

export type OrderLabels = ServerData<{
  labels: ShippingLabel[];
  unsettled: Payment[];
  nextParcel: number;
}>;

/** Each step of a payment changes its order's version, so this follows them. */
export function useOrderLabels({ id, version }: Order, isWanted = true): OrderLabels {
  return useServerData(isWanted ? `/api/shipping/${id}/labels` : null, version);
}

const REFUNDS: Record<Payment['status'], [words: string, tone: Tone]> = {
  sending: ['Being cancelled', 'info'],
  unknown: ['Perhaps cancelled', 'danger'],
  pending: ['Cancelled, refund pending', 'warning'],
  done: ['Cancelled and refunded', 'neutral'],
  failed: ['Cancelled, refund denied', 'neutral'],
};

export function LabelList({ order, source }: { order: Order; source: OrderLabels }): ReactNode {
  return (
    <>
      {source.data?.unsettled.map((payment) => (
        <Unsettled key={payment.id} payment={payment} onChange={source.reload} />
      ))}
      {source.data?.labels.map((label) => (
        <Label key={label.id} order={order} label={label} onChange={source.reload} />
      ))}
      {source.data?.labels.some(({ refund, hasFile }) => hasFile && !refund) && (
        <Inline>
          <LabelPaperChoice />
        </Inline>
      )}
    </>
  );
}

interface Props {
  order: Order;
  label: ShippingLabel;
  onChange: () => void;
}

function Label({ order, label, onChange }: Props): ReactNode {
  const mayCancel = useApp().can('ShippingCreate');
  const [cancelling, setCancelling] = useState(false);
  const refund = label.refund && REFUNDS[label.refund];
  const isStopped = [...PENDING_STATUSES, OrderStatus.Cancelled].includes(order.status);

  async function cancel(): Promise<void> {
    const result = await api('DELETE', `/api/shipping/${order.id}/purchase/${label.id}`);
    if (result.success) showToast(result.message);
    else showError(explain(result));
    onChange();
  }

  return (
    <Stack gap={6}>
      <Inline>
        <strong>
          {label.service}, {formatPostage(label.cost)}
        </strong>
        {label.isSample && <Badge tone="warning">Sample: do not mail</Badge>}
        {refund && <Badge tone={refund[1]}>{refund[0]}</Badge>}
        {!refund && label.isOutdated && <Badge tone="danger">The order has changed since</Badge>}
      </Inline>
      <Muted>{label.trackingNumber}</Muted>
      {!refund && (
        <Inline>
          {!isStopped && <PrintButtons labels={[label]} />}
          {mayCancel && (
            <OnlineButton onPress={() => setCancelling(true)}>Cancel label</OnlineButton>
          )}
        </Inline>
      )}
      {cancelling && (
        <Confirm
          title="Cancel this label?"
          confirmLabel="Cancel label"
          cancelLabel="Keep it"
          onConfirm={cancel}
          onClose={() => setCancelling(false)}
        >
          It must not be mailed afterwards. The refund of {formatPostage(label.cost)} can take three
          weeks. {order.confirmation === 'sent' && 'The channel already has its tracking number.'}
        </Confirm>
      )}
    </Stack>
  );
}
