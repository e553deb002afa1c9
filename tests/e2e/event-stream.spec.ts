import { expect, test } from './fixtures.ts';

test('a message whose event was missed shows when the stream is back', async ({
  app,
  network,
  seller,
  server,
}) => {
  await app.logIn(seller);
  await expect.poll(() => network.openStreams).toBe(1);
  await expect.poll(() => network.count('GET /api/notifications 200')).toBe(1);

  // As if another server had stored it while this one could not hear.
  await server.db
    .insertInto('notifications')
    .values({
      account_id: seller.ids.accountId,
      user_id: seller.ids.userId,
      type: 'info',
      title: 'While you were away',
      html: '',
      created_at: server.clock().toISOString(),
    })
    .execute();
  server.services.events.interrupt();
  await expect(app.button('Notifications: 1')).toBeVisible();
});
