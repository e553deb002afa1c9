import { OrderStatus } from './status.ts';

const { Ready, Packed, Check } = OrderStatus;

type History = readonly { status: OrderStatus }[];

/** Whether the goods are still in a box. Neither a hold nor the release from it unpacks one. */
export function hasClosedBox(history: History): boolean {
  const isHoldOrRelease = (status: OrderStatus, index: number): boolean =>
    status === Check || (status === Ready && history[index - 1]?.status === Check);
  return (
    history.findLast(({ status }, index) => !isHoldOrRelease(status, index))?.status === Packed
  );
}

/** Such an order looks as if nobody had packed it yet. */
export function wasPackedBeforeHold(order: { status: OrderStatus; history: History }): boolean {
  return order.status === Ready && hasClosedBox(order.history);
}
