import { expect } from 'vitest';
import { OrderStatus } from '../../../src/domain/orders/status.ts';
import { DAY_MS, MINUTE_MS } from '../../../src/domain/time.ts';
import { StampsSimulator } from '../../../src/simulators/postage/stamps.ts';
import { describePostage } from '../../support/postage-behaviour.ts';
import { buysLabel, loseNextAnswer, postageTest } from '../../support/postage.ts';

const test = postageTest(StampsSimulator);

describePostage(test);

test('a price that has risen since it was shown buys nothing', async ({ desk, provider }) => {
  const order = await desk.order();
  const rateId = await desk.rateId(order);
  desk.office.surchargeCents = 40;
  provider.expireTokens();
  expect((await desk.buy(order, rateId)).body.message).toContain('from $17.60 to $18.00');
  expect(await desk.statement()).toEqual([]);
});

test('once Stamps.com has forgotten the key, a person is asked instead', async ({
  server,
  seller,
  desk,
  provider,
}) => {
  const order = await desk.order();
  loseNextAnswer(provider, buysLabel, () => (provider.outage = 503));
  await desk.buy(order, await desk.rateId(order));
  server.clockOffsetMs += DAY_MS + MINUTE_MS;
  provider.outage = undefined;
  expect(await desk.settled()).toEqual(['label 17.60 unknown']);
  expect(JSON.stringify(await seller.get('/api/notifications'))).toContain('needs you');
  expect((await desk.buy(order, await desk.rateId(order))).body.code).toBe('payment_unsettled');

  const [{ id }] = await desk.payments();
  const [{ trackingNumber }] = desk.office.labels;
  const decide = (body) => seller.send('PUT', `/api/shipping/payments/${id}`, body);
  expect((await decide({ happened: true })).status).toBe(422);
  await decide({ happened: true, trackingNumber });
  expect((await decide({ happened: false })).status).toBe(409);
  expect(await desk.labels(order)).toMatchObject([{ trackingNumber, hasFile: false }]);
  expect(desk.office.labels).toHaveLength(1);
});

test('finding out never buys a label for an order that is held, until it is released', async ({
  server,
  seller,
  desk,
  provider,
}) => {
  const order = await desk.order();
  provider.intercept = (request) => (buysLabel(request) ? 502 : undefined);
  await desk.buy(order, await desk.rateId(order));
  await seller.mark(order, OrderStatus.Waiting);
  provider.intercept = () => undefined;
  server.clockOffsetMs += 3 * MINUTE_MS;
  expect([await desk.settled(), desk.office.labels]).toEqual([['label 17.60 unknown'], []]);

  await seller.post(`/api/orders/${order.id}/release`);
  await seller.post(`/api/shipping/payments/${(await desk.payments())[0].id}/check`);
  expect([await desk.settled(), await desk.balance()]).toEqual([['label 17.60 done'], '232.40']);
});
