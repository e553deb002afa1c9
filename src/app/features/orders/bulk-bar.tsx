import { Ellipsis, X } from 'lucide-react';
import { useState, type ReactNode } from 'react';
import {
  canRelease,
  nextStatuses,
  ORDER_STATUS_NAMES,
  OrderStatus,
  SHIPPABLE_STATUSES,
} from '../../../domain/orders/status.ts';
import type { Order } from '../../../domain/wire/order.ts';
import { OnlineButton } from '../../api/server-button.tsx';
import { useApp } from '../../data/context.tsx';
import { countOf, formatCount } from '../../format.ts';
import { Banner } from '../../ui/banner.tsx';
import { Button } from '../../ui/button.tsx';
import { Menu, MenuItem } from '../../ui/overlays.tsx';
import type { Selection } from '../../ui/use-selection.ts';
import { PackingActions } from '../packing/packing-actions.tsx';
import { LabelsLink } from '../shipping/labels-link.tsx';
import { ConfirmCancel } from './confirm-cancel.tsx';
import styles from './orders.module.css';
import { useBulkChange, type BulkChange } from './use-bulk-change.ts';

const { Ready, Packed, Shipped, Waiting, Returned, Cancelled } = OrderStatus;

/** Under a list: what can be done to the selected orders, and afterwards which of them refused. */
export function BulkBar({
  orders,
  selection,
}: {
  orders: readonly Order[];
  selection: Selection;
}): ReactNode {
  const ids = new Set(selection.ids);
  const chosen = orders.filter(({ id }) => ids.has(id));
  const bulk = useBulkChange(chosen, () => selection.setAll(false));

  return (
    <>
      {bulk.report && (
        <div className={styles.report}>
          <Banner
            tone="warning"
            title={bulk.report.summary}
            action={<Button onPress={bulk.dismiss}>Dismiss</Button>}
          >
            <ul tabIndex={0} aria-label="Orders that did not change">
              {bulk.report.problems.map(({ order, message }) => (
                <li key={order.id}>
                  {order.number}: {message}
                </li>
              ))}
            </ul>
          </Banner>
        </div>
      )}
      {chosen.length > 0 && (
        <div role="group" aria-label="Selected orders" className={styles.bulkBar}>
          <div className={styles.bulkCount}>
            <Button
              variant="quiet"
              icon={X}
              aria-label="Clear selection"
              onPress={() => selection.setAll(false)}
            />
            <span className={styles.selected}>{formatCount(chosen.length)} selected</span>
          </div>
          <Actions orders={chosen} bulk={bulk} />
        </div>
      )}
    </>
  );
}

function Actions({ orders, bulk }: { orders: Order[]; bulk: BulkChange }): ReactNode {
  const { can } = useApp();
  const [cancelling, setCancelling] = useState(false);
  const able = (to: OrderStatus): Order[] =>
    orders.filter(({ status }) => nextStatuses(status).includes(to));
  const counted = (to: OrderStatus): string => countOf(able(to).length, 'order');

  const toShip = orders.filter(({ status }) => SHIPPABLE_STATUSES.includes(status));
  // From Shipped, Packed is a step back, which does not belong on the first button.
  const unshipped = orders.filter(({ status }) => status !== Shipped);
  const toPack = orders.filter(({ status }) => status === Ready).length;
  const packsForward = toPack > 0;
  const held = orders.filter(({ status }) => canRelease(status)).length;
  const others = [...(packsForward ? [] : [Packed]), Ready, Waiting, Returned].filter(
    (to) => able(to).length > 0,
  );
  const mayCancel = can('QuantityEdit') && able(Cancelled).length > 0;

  return (
    <>
      {packsForward && (
        <Button variant="primary" onPress={() => void bulk.move(Packed, unshipped)}>
          Pack {countOf(toPack, 'order')}
        </Button>
      )}
      {toShip.length > 0 && (
        <Button onPress={() => void bulk.move(Shipped)}>Ship {counted(Shipped)}</Button>
      )}
      <LabelsLink orders={toShip} />
      {held > 0 && (
        <OnlineButton isPending={bulk.busy} onPress={() => void bulk.release()}>
          Release {countOf(held, 'order')}
        </OnlineButton>
      )}
      {toShip.length > 0 && (
        <div className={styles.packing}>
          <PackingActions
            orderIds={toShip.map(({ id }) => id)}
            slipsOnly={!toShip.some(({ status }) => status === Ready)}
          />
        </div>
      )}
      {(others.length > 0 || mayCancel) && (
        <Menu trigger={<Button icon={Ellipsis} aria-label="More actions" />}>
          {others.map((to) => (
            <MenuItem key={to} onAction={() => void bulk.move(to)}>
              {`Mark ${counted(to)} ${ORDER_STATUS_NAMES[to].toLowerCase()}`}
            </MenuItem>
          ))}
          {mayCancel && (
            <MenuItem danger onAction={() => setCancelling(true)}>
              {`Cancel ${counted(Cancelled)}`}
            </MenuItem>
          )}
        </Menu>
      )}
      {cancelling && (
        <ConfirmCancel
          orders={able(Cancelled)}
          onConfirm={() => bulk.move(Cancelled)}
          onClose={() => setCancelling(false)}
        />
      )}
    </>
  );
}
