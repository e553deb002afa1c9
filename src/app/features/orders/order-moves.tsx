import { Ellipsis, Undo2 } from 'lucide-react';
import { useState, type ReactNode } from 'react';
import { sumOf } from '../../../domain/collections.ts';
import {
  isOpen,
  nextStatuses,
  ORDER_STATUS_NAMES,
  OrderStatus,
  SHIPPABLE_STATUSES,
} from '../../../domain/orders/status.ts';
import type { Order } from '../../../domain/wire/order.ts';
import { OnlineButton } from '../../api/server-button.tsx';
import { useApp } from '../../data/context.tsx';
import { Button } from '../../ui/button.tsx';
import { Menu, MenuItem } from '../../ui/overlays.tsx';
import { PackingActions } from '../packing/packing-actions.tsx';
import { LabelsLink } from '../shipping/labels-link.tsx';
import { ConfirmCancel } from './confirm-cancel.tsx';
import {
  PartShipmentDialog,
  returnable,
  ReturnDialog,
  UndoShipmentDialog,
  unshipped,
} from './line-dialogs.tsx';
import { useMoveOrders } from './use-move-orders.ts';

const labelFor = (status: OrderStatus): string =>
  `Mark ${ORDER_STATUS_NAMES[status].toLowerCase()}`;

/** Only the moves that are allowed: the usual next one as a button, the rest in a menu. */
export function OrderMoves({ order }: { order: Order }): ReactNode {
  const { can } = useApp();
  const moveOrders = useMoveOrders();
  const [dialog, setDialog] = useState<'cancel' | 'return' | 'part' | 'undo'>();
  const close = (): void => setDialog(undefined);

  const shippable = SHIPPABLE_STATUSES.includes(order.status);
  const allowed = nextStatuses(order.status);
  const usual = shippable ? allowed[0] : undefined;
  const others = allowed.filter((status) => status !== usual && status !== OrderStatus.Cancelled);
  const mayCancel = allowed.includes(OrderStatus.Cancelled) && can('QuantityEdit');
  const mayReturn = can('QuantityEdit') && sumOf(order.lines, returnable) > 0;
  const mayUndo = isOpen(order.status) && sumOf(order.lines, returnable) > 0;

  return (
    <>
      {order.detail.fulfilledBy === 'seller' &&
        (shippable || order.status === OrderStatus.Shipped) && (
          <PackingActions orderIds={[order.id]} slipsOnly={order.status !== OrderStatus.Ready} />
        )}
      <LabelsLink orders={[order]} />
      {mayReturn && (
        <OnlineButton icon={Undo2} onPress={() => setDialog('return')}>
          Record a return
        </OnlineButton>
      )}
      {usual && (
        <Button variant="primary" onPress={() => void moveOrders([order], usual)}>
          {labelFor(usual)}
        </Button>
      )}
      {(others.length > 0 || mayUndo || mayCancel) && (
        <Menu trigger={<Button icon={Ellipsis} aria-label="More actions" />}>
          {others.map((status) => (
            <MenuItem key={status} onAction={() => void moveOrders([order], status)}>
              {labelFor(status)}
            </MenuItem>
          ))}
          {shippable && sumOf(order.lines, unshipped) > 1 && (
            <MenuItem onAction={() => setDialog('part')}>Ship part of the order</MenuItem>
          )}
          {mayUndo && <MenuItem onAction={() => setDialog('undo')}>Undo a part shipment</MenuItem>}
          {mayCancel && (
            <MenuItem danger onAction={() => setDialog('cancel')}>
              Cancel order
            </MenuItem>
          )}
        </Menu>
      )}
      {dialog === 'cancel' && (
        <ConfirmCancel
          orders={[order]}
          onConfirm={() => moveOrders([order], OrderStatus.Cancelled)}
          onClose={close}
        />
      )}
      {dialog === 'return' && <ReturnDialog order={order} onClose={close} />}
      {dialog === 'part' && <PartShipmentDialog order={order} onClose={close} />}
      {dialog === 'undo' && <UndoShipmentDialog order={order} onClose={close} />}
    </>
  );
}
