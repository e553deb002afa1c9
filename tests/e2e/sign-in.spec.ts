import { TOTP } from 'otpauth';
import { HOUR_MS, MINUTE_MS } from '../../src/domain/time.ts';
import { linkIn, openMailbox } from '../support/mailbox.ts';
import { Seller } from '../support/seller.ts';
import { PASSWORD } from '../support/server.ts';
import { expect, test } from './fixtures.ts';

test('two-factor is set up by QR code, asked for at login, and remembered for that login ID', async ({
  app,
  page,
  seller,
  server,
}) => {
  await app.logIn(seller, '/account/user');
  await page.getByRole('link', { name: 'Set up', exact: true }).click();
  await app.fill({ Password: PASSWORD });
  await app.button('Continue').click();
  await expect(page.getByRole('img', { name: /QR code/ })).toBeVisible();
  const totp = new TOTP({ secret: await page.getByLabel('Key', { exact: true }).textContent() });
  await app.fill({ '2FA Code': totp.generate() });
  await app.button('Turn on').click();
  const [recoveryCode] = (await page.getByLabel('Recovery codes').textContent()).split('\n');
  await page.getByRole('link', { name: 'I have saved them' }).click();
  await expect(app.card('Two-factor authentication')).toContainText('Authenticator app');

  await app.chooseFromUserMenu('Log Out');
  await app.submitLogin(seller);
  await expect(page.getByRole('alert')).toContainText('Enter the code');
  server.clockOffsetMs = MINUTE_MS;
  await app.fill({ '2FA Code': totp.generate({ timestamp: server.clock().getTime() }) });
  await app.button('Log In').click();

  await app.chooseFromUserMenu('Log Out');
  await app.submitLogin(seller, { '2FA Code': recoveryCode });
  await app.expectSync('Online');
});

test('a passkey is created, logs in, is listed, and stops working when deleted', async ({
  app,
  page,
  context,
  seller,
}) => {
  app.url = app.url.replace('127.0.0.1', 'localhost');
  const devTools = await context.newCDPSession(page);
  await devTools.send('WebAuthn.enable');
  await devTools.send('WebAuthn.addVirtualAuthenticator', {
    options: {
      protocol: 'ctap2',
      transport: 'internal',
      hasResidentKey: true,
      hasUserVerification: true,
      isUserVerified: true,
    },
  });

  await app.logIn(seller);
  await app.open('/passkey-create');
  await expect(page).toHaveTitle('Create Passkey Login · Packhouse');
  await app.fill({ Name: 'Laptop', Password: PASSWORD });
  await app.button('Create passkey').click();
  await expect(app.card('Passkeys')).toContainText('never used');

  await app.chooseFromUserMenu('Log Out');
  await app.button('Log In with Your Passkey').click();
  await app.chooseFromUserMenu('My Profile');
  await expect(app.card('Passkeys')).toContainText('last used');
  await app.button('Delete Laptop').click();
  await page.getByRole('dialog').getByLabel('Password').fill(PASSWORD);
  await app.button('Delete').click();
  await expect(app.card('Passkeys')).toContainText('None yet');

  await app.chooseFromUserMenu('Log Out');
  await app.button('Log In with Your Passkey').click();
  await expect(page.getByRole('alert')).toContainText('That passkey was not accepted');
});

test('the login form checks its rules, resets, and says whom to ask when mail and sign-up are off', async ({
  app,
  page,
  seller,
}) => {
  await app.open('/account-select');
  await expect(page).toHaveTitle('Login · Packhouse');
  await app.fill({ Password: 'short' });
  await app.button('Log In').click();
  await expect(page.getByText('The Login ID field is required')).toBeVisible();
  await expect(page.getByText('The Password must be longer than 8 characters')).toBeVisible();
  await app.button('Reset').click();
  await expect(page.getByLabel('Password', { exact: true })).toHaveValue('');

  await app.button('Forgot password').click();
  await expect(page.getByText('Ask whoever runs it')).toBeVisible();
  await app.button('Sign up').click();
  await expect(page.getByText("Ask your account's owner for an invitation")).toBeVisible();
  await app.submitLogin(seller);
  await app.expectSync('Online');
  await expect(page.getByText('for an invitation')).toBeHidden();
});

test('a newcomer signs up, sets up mail, and resets a forgotten password by its link', async ({
  app,
  page,
  server,
}) => {
  const mailbox = await openMailbox();
  await server.seller();
  await server.restart({ operator: { openSignUp: true, allowPrivateStores: true } });
  await app.open('/login');
  await app.button('Sign up').click();
  await app.fill({
    'Business name': 'Loom',
    'E-mail': 'robin@example.com',
    'Login ID': 'robin',
    Password: PASSWORD,
  });
  await app.button('Create account').click();
  await app.expectSync('Online');

  await app.open('/account/emails');
  const { host, port, username, password, from } = mailbox.settings();
  await app.fill({
    Host: host,
    Port: String(port),
    'User name': username,
    Password: password,
    'Send as': from,
  });
  await page.getByLabel('Encryption').selectOption('None');
  await app.button('Save').click();
  await app.button('Send a test message').click();
  expect((await mailbox.next()).to).toEqual(['robin@example.com']);

  await app.chooseFromUserMenu('Log Out');
  await expect(app.button('Log In')).toBeVisible();
  await page.reload();
  await app.button('Forgot password').click();
  await app.fill({ 'Login ID or e-mail': 'robin' });
  await app.button('Send the link').click();
  await page.goto(linkIn(await mailbox.next()).href);
  await app.fill({ 'New password': 'another password' });
  await app.button('Change password').click();
  await expect(page.getByText('Your password has been changed.')).toBeVisible();
  await app.submitLogin({ credentials: { username: 'robin', password: 'another password' } });
  await app.expectSync('Online');
  await mailbox.close();
});

test('an idle sign-in asks first, stays on request, never ends offline, and ends if nobody answers @installed', async ({
  app,
  page,
  context,
  network,
  seller,
  server,
}) => {
  await context.clock.install();
  await app.logIn(seller);
  const dialog = page.getByRole('dialog', { name: 'Are You Still Here?' });
  /** Lets time pass in the browser, and puts the server's clock a minute before the sign-in ends. */
  async function idleFor(durationMs) {
    const { expires_at } = await server.db
      .selectFrom('sessions')
      .select('expires_at')
      .orderBy('id', 'desc')
      .executeTakeFirst();
    server.clockOffsetMs = Date.parse(expires_at) - MINUTE_MS - Date.now();
    await context.clock.fastForward(durationMs);
  }

  await idleFor(2 * HOUR_MS);
  await expect(dialog).toContainText('Your login session will be expiring soon.');
  await app.button('Stay Here').click();
  await expect(dialog).toBeHidden();

  await idleFor(2 * HOUR_MS);
  await expect(dialog).toBeVisible();
  network.down = true;
  await idleFor(MINUTE_MS);
  await expect(dialog).toBeHidden();
  await app.expectSync('Offline');

  network.down = false;
  await idleFor(MINUTE_MS);
  await expect(dialog).toBeVisible();
  await idleFor(MINUTE_MS);
  await expect(page.getByText('You have successfully logged out.')).toBeVisible();
});

test('the profile changes a name, revokes a device and shows a token once', async ({
  app,
  page,
  seller,
  server,
}) => {
  await app.logIn(seller, '/account/user');
  await app.fill({ 'First name': 'Robin' });
  await app.button('Save').click();
  await expect.poll(async () => (await seller.get('/api/auth')).user.first_name).toBe('Robin');

  await app.button('Revoke A program').click();
  await app.button('Revoke').click();
  await expect.poll(async () => (await seller.send('GET', '/api/auth')).status).toBe(401);

  await app.button('Add token').click();
  await page.getByRole('dialog').getByLabel('Name').fill('Report');
  await page.getByRole('dialog').getByLabel('Password').fill('a wrong guess');
  await app.button('Create token').click();
  await expect(page.getByRole('dialog')).toContainText('That is not your present password.');
  await page.getByRole('dialog').getByLabel('Password').fill(PASSWORD);
  await app.button('Create token').click();
  await expect(page.getByRole('img', { name: /QR code/ })).toBeVisible();
  const authorization = `Bearer ${await page.getByLabel('Access token', { exact: true }).textContent()}`;
  expect(
    (await new Seller(server.url).send('GET', '/api/products', undefined, { authorization }))
      .status,
  ).toBe(200);
  await app.button('Done').click();
  await expect(app.card('Access tokens')).toContainText('Report');
  await expect(page.getByText('ph_')).toBeHidden();
});
