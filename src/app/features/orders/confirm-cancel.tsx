import type { ReactNode } from 'react';
import type { Order } from '../../../domain/wire/order.ts';
import { countOf } from '../../format.ts';
import { Confirm } from '../../ui/confirm.tsx';

interface Props {
  orders: readonly Order[];
  onConfirm: () => unknown;
  onClose: () => void;
}

export function ConfirmCancel({ orders, ...handlers }: Props): ReactNode {
  const only = orders.length === 1 ? orders[0] : undefined;
  const noun = only ? 'order' : 'orders';
  return (
    <Confirm
      {...handlers}
      title={`Cancel ${only ? `order ${only.number}` : countOf(orders.length, 'order')}?`}
      confirmLabel={`Cancel ${noun}`}
      cancelLabel={`Keep ${noun}`}
    >
      Stock that has not shipped goes back on sale. This cannot be undone, and it does not refund
      the buyer: do that on the channel.
    </Confirm>
  );
}
