import { expect } from 'vitest';
import { BATCH, pathOf } from '../support/account.ts';
import { test } from '../support/api-test.ts';

const auditOf = async (seller, query = '') =>
  (await seller.get(`/api/account/audit${query}`)).entries.data.reverse();

test('the audit log says who changed permissions, settings, channels and prices, and holds no secret', async ({
  server,
  seller,
}) => {
  const user = await server.colleague(seller, ['PriceEdit'], { first_name: 'Ada' });
  const mug = await seller.addProduct('MUG');
  const store = await server.storefront();
  const channel = await seller.connect(store);
  await seller.put(`/api/channels/${channel.id}`, {
    buffer: 2,
    settings: { accessToken: store.settings.accessToken },
  });
  await user.put(`/api/products/${mug.id}`, { price: 12 });
  await seller.post(BATCH, { packing_sort: 'sku' });
  await seller.put(`${pathOf(user)}/permissions`, { permissions: ['OrderView'] });

  const owner = seller.credentials.username;
  expect(
    (await auditOf(seller)).map(
      ({ author, subject, summary }) => `${author} | ${subject} | ${summary}`,
    ),
  ).toEqual([
    `${owner} | Web store | Connected (Oblivia)`,
    `${owner} | Web store | Units to keep back: 0 → 2. Connection: accessToken changed`,
    'Ada | MUG | Price: 10.00 → 12.00',
    `${owner} | packing_sort | Value: location → sku`,
    `${owner} | Ada | Granted OrderView. Revoked PriceEdit`,
  ]);
  expect(await auditOf(seller, '?area=prices')).toHaveLength(1);
});

test("usage counts an order in the month of the account's time zone", async ({ seller }) => {
  const now = new Date();
  const lastMonth = new Date(Date.UTC(now.getUTCFullYear(), now.getUTCMonth() - 1, 1, 2));
  await seller.addOrder(await seller.addProduct('MUG', 5), 1, {
    created_at: lastMonth.toISOString(),
  });
  const monthOfOrder = async () =>
    (await seller.get('/api/account/usage')).months.find(({ orders }) => orders === 1).month;

  expect((await monthOfOrder()) < lastMonth.toISOString().slice(0, 7)).toBe(true);
  await seller.post(BATCH, { timezone: 'Europe/Berlin' });
  expect(await monthOfOrder()).toBe(lastMonth.toISOString().slice(0, 7));
});
