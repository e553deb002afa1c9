import { expect, test } from 'vitest';
import { withOrderDiscount } from './discounts.ts';

const totals = (prices, discount) =>
  withOrderDiscount(
    prices.map((price) => ({ price, quantity: 1 })),
    discount,
  ).map(({ total }) => total);

test("an order's discount is shared to the cent, and takes no line below nothing", () => {
  expect(totals([10_000, 10_000, 10_000], 1000)).toEqual([9670, 9660, 9670]);
  expect(totals([10_000, 0], 20_000)).toEqual([0, undefined]);
  expect(totals([10_000, 5000], 0)).toEqual([undefined, undefined]);
});
