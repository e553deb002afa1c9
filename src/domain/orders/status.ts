export const OrderStatus = {
  Ready: 1,
  Packed: 2,
  Shipped: 3,
  Virtual: 10,
  Fulfilled: 20,
  Cancelled: 50,
  Returned: 51,
  PartiallyReturned: 52,
  Check: 90,
  Waiting: 91,
  Unknown: 99,
} as const;
export type OrderStatus = (typeof OrderStatus)[keyof typeof OrderStatus];

const { Ready, Packed, Shipped, Virtual, Fulfilled, Cancelled } = OrderStatus;
const { Returned, PartiallyReturned, Check, Waiting, Unknown } = OrderStatus;

export const ORDER_STATUSES: readonly OrderStatus[] = Object.values(OrderStatus);

export const ORDER_STATUS_NAMES: Record<OrderStatus, string> = {
  [Ready]: 'Ready',
  [Packed]: 'Packed',
  [Shipped]: 'Shipped',
  [Virtual]: 'Virtual',
  [Fulfilled]: 'Fulfilled',
  [Cancelled]: 'Cancelled',
  [Returned]: 'Returned',
  [PartiallyReturned]: 'Partially Returned',
  [Check]: 'Check',
  [Waiting]: 'Waiting',
  [Unknown]: 'Unknown',
};

export const SHIPPABLE_STATUSES: readonly OrderStatus[] = [Ready, Packed];
export const PENDING_STATUSES: readonly OrderStatus[] = [Check, Waiting, Unknown];
export const OPEN_STATUSES: readonly OrderStatus[] = [...SHIPPABLE_STATUSES, ...PENDING_STATUSES];
const DISPATCHED_STATUSES: readonly OrderStatus[] = [
  Shipped,
  Fulfilled,
  Returned,
  PartiallyReturned,
];

/** The moves that people may make: for each target, the statuses it can be reached from. */
const MOVES: readonly { to: OrderStatus; from: readonly OrderStatus[] }[] = [
  { to: Packed, from: [Ready, Shipped] },
  { to: Shipped, from: [Ready, Packed] },
  { to: Ready, from: [Packed, Shipped] },
  { to: Waiting, from: [Ready] },
  { to: PartiallyReturned, from: [Shipped, Fulfilled] },
  { to: Returned, from: [Shipped, Fulfilled] },
  { to: Cancelled, from: ORDER_STATUSES },
];

export function nextStatuses(from: OrderStatus): OrderStatus[] {
  return MOVES.filter((move) => move.to !== from && move.from.includes(from)).map(({ to }) => to);
}

/** An open order still holds its stock in reserve. */
export function isOpen(status: OrderStatus): boolean {
  return OPEN_STATUSES.includes(status);
}

/** Whether the status says that the goods have left the building. */
export function isDispatched(status: OrderStatus): boolean {
  return DISPATCHED_STATUSES.includes(status);
}

export function canRelease(status: OrderStatus): boolean {
  return status === Waiting || status === Check;
}
