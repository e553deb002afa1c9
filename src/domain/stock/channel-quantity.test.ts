import { expect, test } from 'vitest';
import { ProductStatus } from '../products/status.ts';
import { channelQuantity } from './channel-quantity.ts';

test.for([
  ['the quantity as it is', {}, {}, 10],
  ['less the buffer', {}, { buffer: 3 }, 7],
  ['never below 0', {}, { buffer: 30 }, 0],
  ["the listing's maximum before the channel's", {}, { channelMax: 2, listingMax: 6 }, 6],
  ['0 at the zero level', { zero_qty: 10 }, {}, 0],
  ['all of it above the zero level', { zero_qty: 9 }, {}, 10],
  ['0 for an unlisted product', { status: ProductStatus.Unlisted }, {}, 0],
])('a channel is sent %s', ([, product, limits, sent]) => {
  const sellable = { status: ProductStatus.Active, quantity: 10, zero_qty: 0, ...product };
  expect(
    channelQuantity(sellable, { buffer: 0, channelMax: null, listingMax: null, ...limits }),
  ).toBe(sent);
});
