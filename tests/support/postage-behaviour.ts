import { randomUUID } from 'node:crypto';
import { expect } from 'vitest';
import { OrderStatus } from '../../src/domain/orders/status.ts';
import { MINUTE_MS } from '../../src/domain/time.ts';
import {
  addsFunds,
  afterNext,
  buysLabel,
  killAfterCharge,
  loseNextAnswer,
  voidsLabel,
} from './postage.ts';

const twelveTimes = (act) => Promise.all(Array.from({ length: 12 }, act));

/** What must hold whichever provider sells the postage. */
export function describePostage(test) {
  test('C6: twelve clicks and a lost reply buy one label, and a second stays possible', async ({
    desk,
    provider,
  }) => {
    const order = await desk.order();
    const rateId = await desk.rateId(order);
    loseNextAnswer(provider, buysLabel);
    await desk.buy(order, rateId);
    await twelveTimes(() => desk.buy(order, rateId));

    const { body } = await desk.buy(order, rateId);
    expect(body).toMatchObject({ label: { cost: '17.60' }, isSample: false, hasCustoms: false });
    expect(await desk.print({ ...body.label, token: body.token })).toEqual(['288x432']);
    expect([desk.office.labels.length, await desk.balance()]).toEqual([1, '232.40']);

    const second = await desk.rateId(order);
    expect((await desk.buy(order, second)).body.code).toBe('payment_repeated');
    await twelveTimes(() => desk.buy(order, second, { parcel: 2 }));
    expect(await desk.settled()).toEqual(['label 17.60 done', 'label 17.60 done']);
    expect([desk.office.labels.length, await desk.balance()]).toEqual([2, '214.80']);
    expect((await desk.seller.order(order)).detail.tracking).toMatchObject(
      desk.office.labels.map(({ trackingNumber }) => ({ number: trackingNumber, carrier: 'USPS' })),
    );
  });

  test('C6: twelve clicks and a lost reply add funds once', async ({ desk, provider }) => {
    const key = randomUUID();
    loseNextAnswer(provider, addsFunds);
    await desk.addFunds('50', key);
    await twelveTimes(() => desk.addFunds('50', key));
    expect([await desk.settled(), await desk.balance()]).toEqual([['funds 50.00 done'], '300.00']);

    const other = randomUUID();
    await twelveTimes(() => desk.addFunds('20', other));
    expect((await desk.addFunds('20')).body.code).toBe('payment_repeated');
    expect(desk.office.topUpsCents).toEqual([5000, 2000]);
  });

  test("C6: a server killed between the provider's charge and its own commit finds the label", async ({
    server,
    desk,
    provider,
  }) => {
    const order = await desk.order();
    const [rateId, otherRateId] = [await desk.rateId(order), await desk.rateId(order)];
    await killAfterCharge(server, provider, buysLabel, () => desk.buy(order, rateId));

    expect([await desk.statement(), await desk.labels(order)]).toEqual([
      ['label 17.60 sending'],
      [],
    ]);
    for (const id of [rateId, otherRateId])
      expect((await desk.buy(order, id)).body.code).toBe('payment_unsettled');
    server.clockOffsetMs += 3 * MINUTE_MS;
    expect(await desk.settled()).toEqual(['label 17.60 done']);
    expect(await desk.print((await desk.labels(order))[0])).toEqual(['288x432']);
    expect([desk.office.labels.length, await desk.balance()]).toEqual([1, '232.40']);
  });

  test('C6: a server killed while adding funds adds them once', async ({
    server,
    desk,
    provider,
  }) => {
    await killAfterCharge(server, provider, addsFunds, () => desk.addFunds('50', randomUUID()));

    expect((await desk.addFunds('50', randomUUID())).body.code).toBe('payment_unsettled');
    server.clockOffsetMs += 3 * MINUTE_MS;
    expect([await desk.settled(), await desk.balance()]).toEqual([['funds 50.00 done'], '300.00']);
  });

  test('a parcel abroad is rated with its extras, declared, and printed on either paper', async ({
    desk,
    seller,
  }) => {
    const order = await desk.order(
      { city: 'Halifax', state: 'NS', postalCode: 'B3H 1A1', country: 'CAN' },
      { shippingMethod: 'Standard' },
    );
    const extras = { insuredValue: '150', signature: 'signature', inches: [9, 6, 4] };
    const { body } = await desk.rate(order, extras);
    expect(body.rates.map(({ cost }) => cost)).toEqual(['42.75', '60.65', '80.45']);
    expect(body.rates[0]).toMatchObject({
      rateId: body.recommended,
      deliveryDate: expect.any(String),
    });

    expect((await desk.buy(order, body.recommended)).body.hasCustoms).toBe(true);
    expect(desk.office.labels[0].piece.declared).toEqual(['1 x Title of KETTLE, 10, US']);
    const [label] = await desk.labels(order);
    expect([label.cost, await desk.balance()]).toEqual(['42.75', '207.25']);
    expect(await desk.print(label, '?paper=letter')).toEqual(['612x792']);
    expect(await desk.print(label, '?part=forms')).toEqual(['612x792']);

    const { packagings } = await seller.get('/api/shipping/rate-types');
    const { code } = packagings.find(({ name }) => name.endsWith('Medium Flat Rate Box'));
    const flat = await desk.rate(await desk.order(), { packaging: code });
    expect(flat.body.rates.map(({ cost }) => cost)).toEqual(['12.80', '35.70']);
  });

  test('an address is checked, and its candidate can be taken without holding a packed order', async ({
    desk,
    seller,
  }) => {
    const order = await desk.order();
    await seller.mark(order, OrderStatus.Packed);
    const path = `/api/shipping/${order.id}/addresses`;
    const { check } = await seller.get(path);
    expect(check).toMatchObject({
      verdict: 'valid',
      candidates: [{ name: 'Maya Chen', address: '12 MAPLE AVE' }],
    });
    await seller.post(path, { address: check.candidates[0], revision: order.revision });
    expect((await seller.get(path)).check.candidates).toEqual([]);

    const verdictOn = async (changes) =>
      (await seller.post('/api/shipping/address-validate', { ...check.candidates[0], ...changes }))
        .check.verdict;
    expect(await verdictOn({ address: 'Maple Avenue' })).toBe('doubtful');
    expect(await verdictOn({ postalCode: '00000' })).toBe('invalid');
  });

  test('a cancelled label has a pending refund even if the reply is lost, and a used one stays', async ({
    desk,
    provider,
    seller,
  }) => {
    const order = await desk.order();
    const { label, token } = await desk.label(order);
    loseNextAnswer(provider, voidsLabel);
    await desk.cancel(label);
    expect((await desk.cancel(label)).status).toBe(200);
    expect(await desk.print({ ...label, token })).toBe(404);
    expect((await seller.order(order)).detail.tracking).toEqual([]);

    const used = (await desk.label(order)).label;
    desk.office.labels[1].state = 'mailed';
    expect((await desk.cancel(used)).body.message).toContain('used');
    expect((await desk.labels(order)).map(({ refund }) => refund)).toEqual(['pending', null]);
    expect(await desk.statement()).toEqual([
      'label 17.60 done',
      'refund 17.60 pending',
      'label 17.60 done',
      'refund 17.60 failed',
    ]);
    expect(await desk.balance()).toBe('214.80');
  });

  test('a label that arrives for an order cancelled meanwhile is cancelled too', async ({
    desk,
    provider,
    seller,
  }) => {
    const order = await desk.order();
    afterNext(provider, buysLabel, () => seller.mark(order, OrderStatus.Cancelled));
    expect((await desk.buy(order, await desk.rateId(order))).body.code).toBe('order_changed');
    expect(await desk.settled()).toEqual(['label 17.60 done', 'refund 17.60 pending']);
    expect(desk.office.labels[0].state).toBe('void');
  });

  test('a call that was turned away for its rate is made again, and a declined card adds nothing', async ({
    desk,
    provider,
  }) => {
    const statuses = [429];
    provider.intercept = (request) => (buysLabel(request) ? statuses.pop() : undefined);
    await desk.label(await desk.order());
    desk.office.declinesCard = true;
    expect((await desk.addFunds('50')).body.message).toContain('declined');
    expect(await desk.statement()).toEqual(['label 17.60 done', 'funds 50.00 failed']);
  });
}
