import { expect } from 'vitest';
import { MINUTE_MS } from '../../../src/domain/time.ts';
import { ShipEngineSimulator } from '../../../src/simulators/postage/shipengine.ts';
import { describePostage } from '../../support/postage-behaviour.ts';
import { addsFunds, buysLabel, loseNextAnswer, postageTest } from '../../support/postage.ts';

const test = postageTest(ShipEngineSimulator);

describePostage(test);

test('a purchase that never arrived is given up only once it can no longer be at work', async ({
  server,
  desk,
  provider,
}) => {
  const order = await desk.order();
  const rateId = await desk.rateId(order);
  provider.intercept = (request) => (buysLabel(request) ? 502 : undefined);
  await desk.buy(order, rateId);
  provider.intercept = () => undefined;
  expect((await desk.buy(order, rateId)).body.code).toBe('payment_unsettled');

  server.clockOffsetMs += 6 * MINUTE_MS;
  expect(await desk.settled()).toEqual(['label 17.60 failed']);
  expect((await desk.buy(order, rateId)).status).toBe(200);
  expect(await desk.balance()).toBe('232.40');
});

test('a top-up that the balance does not prove is never sent again, and a person is asked', async ({
  server,
  seller,
  desk,
  provider,
}) => {
  loseNextAnswer(provider, addsFunds, () => (desk.office.balanceCents -= 900));
  await desk.addFunds('50');
  server.clockOffsetMs += 6 * MINUTE_MS;
  expect(await desk.settled()).toEqual(['funds 50.00 unknown']);
  expect((await desk.addFunds('50')).body.code).toBe('payment_unsettled');

  await seller.put(`/api/shipping/payments/${(await desk.payments())[0].id}`, { happened: true });
  expect([await desk.statement(), desk.office.topUpsCents]).toEqual([['funds 50.00 done'], [5000]]);
});

test('a wrong key connects nothing, and disconnecting keeps the statement', async ({
  seller,
  desk,
}) => {
  await desk.addFunds('50');
  await seller.ok('DELETE', '/api/shipping/account');
  const wrong = { provider: 'shipengine', settings: { apiKey: 'wrong' } };
  const { body } = await seller.send('POST', '/api/shipping/account', wrong);
  expect(body.message).toContain('did not accept the credentials');
  expect((await seller.get('/api/shipping/account')).account).toBeNull();
  expect(await desk.statement()).toEqual(['funds 50.00 done']);
});
