import { expect, test } from 'vitest';
import { OrderStatus } from './status.ts';
import { inWorkOrder, urgencyOf } from './urgency.ts';

const day = (date) => `2026-05-${date}T12:00:00.000Z`;
const NOW = '2026-05-20T15:00:00.000Z';
const order = (id, placed, shipBy, recipient?) => ({
  id,
  status: OrderStatus.Ready,
  created_at: day(placed),
  detail: { shipBy: shipBy && day(shipBy) },
  hashes: recipient ? [{ type: 'recipient', hash: recipient }] : [],
});

test('late and nearly due orders come first, and bring the same recipient with them', () => {
  const orders = [
    order(1, 11, null),
    order(2, 10, 28),
    order(3, 19, 21),
    order(4, 18, 20, 'maya'),
    order(5, 20, null, 'maya'),
    order(6, 17, 19),
  ];
  expect(inWorkOrder(orders, NOW).map(({ id }) => id)).toEqual([6, 4, 5, 3, 2, 1]);
});

test('an order that has shipped is never late', () => {
  expect(urgencyOf({ ...order(1, 10, 11), status: OrderStatus.Shipped }, NOW)).toBeUndefined();
});
