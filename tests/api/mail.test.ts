import { describe, expect } from 'vitest';
import { BATCH, withMail } from '../support/account.ts';
import { sell, test } from '../support/api-test.ts';

describe('mail and notices', () => {
  test("the test message reports the mail server's own reason, and the password never comes back", async ({
    seller,
    onTestFinished,
  }) => {
    const mailbox = await withMail(seller, onTestFinished);
    const { mail } = await seller.get('/api/account/mail');
    expect(mail).not.toHaveProperty('password');

    await seller.put('/api/account/mail', mail);
    await seller.post('/api/account/mail/test');
    expect((await mailbox.next()).subject).toBe('Packhouse test message');
    await seller.put('/api/account/mail', { ...mail, password: 'wrong' });
    expect((await seller.send('POST', '/api/account/mail/test')).body.message).toContain(
      'Wrong password',
    );
  });

  test("an account's mail server at a private address is refused", async ({
    ownServer,
    onTestFinished,
  }) => {
    const server = await ownServer({
      operator: { allowPrivateStores: false },
      resolver: () => Promise.resolve(['127.0.0.1']),
    });
    const seller = await server.seller();
    const mailbox = await withMail(seller, onTestFinished);
    for (const host of ['127.0.0.1', 'mail.example']) {
      await seller.put('/api/account/mail', { ...mailbox.settings(server.url), host });
      expect((await seller.send('POST', '/api/account/mail/test')).body.message).toContain(
        `${host} is a private address`,
      );
    }
    expect(mailbox.received).toEqual([]);
    const moved = { ...mailbox.settings(server.url), host: 'other.example', password: undefined };
    await expect(seller.put('/api/account/mail', moved)).rejects.toThrow(
      'Enter the password again',
    );
  });

  test('new orders and channel problems are forwarded, as plain text that adds no header', async ({
    server,
    seller,
    onTestFinished,
  }) => {
    const mailbox = await withMail(seller, onTestFinished);
    await seller.post(BATCH, {
      notification_addresses: ['desk@example.com'],
      forward_orders: true,
      forward_others: true,
    });
    const mug = await seller.addProduct('MUG', 5, { title: '<b>Mug</b>' });
    const store = await server.storefront([mug]);
    await seller.connect(store);

    sell(store, mug, 2, { number: '7\r\nBcc: spy@example.com' });
    const mail = await mailbox.next();
    expect(mail).toMatchObject({
      to: ['desk@example.com'],
      html: false,
      text: expect.stringContaining('2 × <b>Mug</b> (MUG)'),
    });
    expect([mail.headers.has('bcc'), mail.text.includes('Avery')]).toEqual([false, false]);

    store.outage = 503;
    await seller.post('/api/orders');
    expect((await mailbox.next()).subject).toBe('Web store has a problem');
    const [notice] = (await seller.get('/api/notifications')).messages;
    expect(notice.payload.data).toMatchObject({
      type: 'danger',
      message: expect.stringContaining('Down for maintenance'),
    });
    expect(
      (
        await (
          await server.colleague(seller, ['OrderView'])
        ).send('DELETE', `/api/notifications/${notice.id}`)
      ).status,
    ).toBe(404);
  });
});
