import { Link } from '@tanstack/react-router';
import { PackageOpen } from 'lucide-react';
import { useState, type ReactNode } from 'react';
import { isShipmentRefused } from '../../../domain/orders/exceptions.ts';
import { canRelease, OrderStatus } from '../../../domain/orders/status.ts';
import type { Order, OrderLine } from '../../../domain/wire/order.ts';
import { api } from '../../api/client.ts';
import { ServerButton } from '../../api/server-button.tsx';
import { useApp } from '../../data/context.tsx';
import { showToast } from '../../state/toasts.ts';
import { Button } from '../../ui/button.tsx';
import { LinkProductButton } from '../products/link-product-button.tsx';
import { ConfirmCancel } from './confirm-cancel.tsx';
import { orderLabel, useMoveOrders } from './use-move-orders.ts';

interface Props {
  order: Order;
}

export function OrderLink({ order, className }: Props & { className?: string }): ReactNode {
  return (
    <Link className={className} to="/orders/$id" params={{ id: String(order.id) }}>
      <strong>{order.number}</strong>
    </Link>
  );
}

export function ReleaseButton({ order }: Props): ReactNode {
  if (!canRelease(order.status)) return null;
  return (
    <ServerButton
      call={() => api('POST', `/api/orders/${order.id}/release`)}
      onSuccess={() => showToast(`${orderLabel(order)} released.`)}
    >
      Release
    </ServerButton>
  );
}

export function CancelButton({ order }: Props): ReactNode {
  const moveOrders = useMoveOrders();
  const [asking, setAsking] = useState(false);
  if (!useApp().can('QuantityEdit')) return null;
  return (
    <>
      <Button
        variant="danger"
        aria-label={`Cancel order ${order.number}`}
        onPress={() => setAsking(true)}
      >
        Cancel order
      </Button>
      {asking && (
        <ConfirmCancel
          orders={[order]}
          onConfirm={() => moveOrders([order], OrderStatus.Cancelled)}
          onClose={() => setAsking(false)}
        />
      )}
    </>
  );
}

export function UnpackedButton({ order }: Props): ReactNode {
  return (
    <ServerButton
      icon={PackageOpen}
      call={() => api('POST', `/api/orders/${order.id}/unpacked`)}
      onSuccess={() => showToast(`${orderLabel(order)} marked unpacked.`)}
    >
      Mark unpacked
    </ServerButton>
  );
}

export function RefusedShipmentButtons({ order }: Props): ReactNode {
  if (!isShipmentRefused(order)) return null;
  return (
    <>
      <ServerButton
        call={() => api('POST', `/api/orders/${order.id}/confirm-shipment`)}
        onSuccess={() => showToast('The channel will be told again.')}
      >
        Retry
      </ServerButton>
      <ServerButton
        call={() => api('POST', `/api/orders/${order.id}/channel-told`)}
        onSuccess={() => showToast(`${orderLabel(order)} marked as told.`)}
      >
        I told the channel
      </ServerButton>
    </>
  );
}

export function LinkLineButton({
  order,
  line,
}: Props & { line: OrderLine | undefined }): ReactNode {
  if (!useApp().can('QuantityEdit') || !line) return null;
  return (
    <LinkProductButton
      name={line.title}
      link={({ id }) =>
        api('POST', `/api/orders/${order.id}/lines/${line.id}/link`, { product_id: id })
      }
    />
  );
}
