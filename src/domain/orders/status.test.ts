import { expect, test } from 'vitest';
import { nextStatuses, OrderStatus } from './status.ts';

test.for([
  ['Ready', ['Packed', 'Shipped', 'Waiting', 'Cancelled']],
  ['Packed', ['Shipped', 'Ready', 'Cancelled']],
  ['Shipped', ['Packed', 'Ready', 'PartiallyReturned', 'Returned', 'Cancelled']],
  ['Fulfilled', ['PartiallyReturned', 'Returned', 'Cancelled']],
  ['Cancelled', []],
  ...['Virtual', 'Returned', 'PartiallyReturned', 'Check', 'Waiting', 'Unknown'].map((name) => [
    name,
    ['Cancelled'],
  ]),
])('from %s a person may go to %j', ([from, targets]) => {
  expect(nextStatuses(OrderStatus[from])).toEqual(targets.map((name) => OrderStatus[name]));
});
