import { expect, test } from 'vitest';
import { OrderStatus } from '../../../domain/orders/status.ts';
import { toMoney } from './money.ts';
import { toOrder } from './order-mapping.ts';
import { order } from './order-record.ts';

const usd = (amount) => ({ amount, currency: 'USD' });
const MUG = { uid: 'a', name: 'Mug', quantity: '2', base_price_money: usd(1000) };
const to = (address_line_1) => ({
  shipment_details: { recipient: { address: { address_line_1 } } },
});
const shipment = (state, more = {}) => ({ type: 'SHIPMENT', state, ...more });

function read(fields, returns = []) {
  const times = { created_at: '2026-03-01T10:00:00Z', updated_at: '2026-03-02T10:00:00Z' };
  const record = { id: '1', location_id: 'L', line_items: [MUG], ...times, ...fields };
  return toOrder(order.parse(record), { currency: 'USD', returns, skuOf: () => undefined });
}

test.each([
  ['OPEN', [shipment('RESERVED')], 'Ready'],
  ['OPEN', [shipment('PREPARED')], 'Packed'],
  ['OPEN', [shipment('FAILED')], 'Check'],
  ['OPEN', [shipment('PROPOSED', to('1 Elm St')), shipment('PROPOSED', to('2 Oak St'))], 'Check'],
  ['OPEN', [shipment('CANCELED'), shipment('COMPLETED')], 'Shipped'],
  ['OPEN', [shipment('ON_A_DRONE')], 'Unknown'],
  ['COMPLETED', [shipment('CANCELED')], 'Cancelled'],
  ['COMPLETED', [{ type: 'PICKUP', state: 'COMPLETED' }], 'Fulfilled'],
  ['COMPLETED', [{ type: 'DELIVERY', state: 'COMPLETED' }], 'Shipped'],
  ['COMPLETED', [], 'Fulfilled'],
])('%s with %j is %s', (state, fulfillments, status) => {
  expect(read({ state, fulfillments }).status).toBe(OrderStatus[status]);
});

test('units that went ahead, and units refunded before they left, are not to be shipped', () => {
  const entries = [{ line_item_uid: 'a', quantity: '1' }];
  const fields = {
    line_items: [{ ...MUG, quantity: '4' }],
    fulfillments: [shipment('COMPLETED', { entries }), shipment('PROPOSED')],
  };
  const refund = { lineUid: 'a', quantity: 2, at: '2026-03-03T10:00:00.000Z' };
  expect(read(fields, [refund])).toMatchObject({
    status: OrderStatus.Ready,
    updatedAt: refund.at,
    lines: [{ quantity: 4, shippedInPart: 1, cancelled: 2 }],
  });
});

test('a fraction takes a whole unit and keeps its total without tax, and an amount takes no stock', () => {
  const line_items = [
    { ...MUG, name: 'Tea', quantity: '1.25', total_money: usd(1350), total_tax_money: usd(100) },
    { uid: 'b', item_type: 'CUSTOM_AMOUNT', quantity: '1', base_price_money: usd(300) },
    { ...MUG, uid: 'c', quantity: '0' },
  ];
  expect(read({ line_items }).lines).toMatchObject([
    { title: 'Tea (1.25)', quantity: 2, total: 12_500, virtual: false },
    { total: 3000, virtual: true },
  ]);
});

test('yen have no cents', () => {
  const line_items = [{ ...MUG, base_price_money: { amount: 980, currency: 'JPY' } }];
  const [{ price }] = read({ line_items }).lines;
  expect([price, toMoney(price, 'JPY').amount]).toEqual([980_000, 980]);
});
