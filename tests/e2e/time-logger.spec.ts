import { readFile } from 'node:fs/promises';
import AxeBuilder from '@axe-core/playwright';
import { PASSWORD } from '../support/server.ts';
import { expect, SIZES, test } from './fixtures.ts';

const LOGS = '/api-token/time-logs';
const HOME = '/time-logger';

test.use({ ...SIZES.phone, timezoneId: 'America/New_York' });

const newToken = (user) => user.post('/api/access-tokens', { name: 'Phone', scope: 'time-logger' });
const logsOf = async (user) => (await user.get(LOGS)).data;

function phoneOf(page) {
  const phone = {
    press: (name) => page.getByRole('button', { name, exact: typeof name === 'string' }).tap(),
    async fill(values, within = page) {
      for (const [label, value] of Object.entries(values))
        await within.getByLabel(label, { exact: true }).fill(value);
    },
    async save(values) {
      await phone.fill(values, page.getByRole('dialog'));
      await phone.press('Save');
    },
    expectSync: (text) => expect(page.getByLabel('Sync')).toHaveText(text, { timeout: 70_000 }),
    expectText: (text) => expect(page.getByText(text).first()).toBeVisible(),
  };
  return phone;
}

/** Stands in for the camera, with this picture held in front of it. */
function holdUp(page, picture) {
  return page.evaluate(async (src) => {
    const image = Object.assign(new Image(), { src });
    await image.decode();
    const canvas = Object.assign(document.createElement('canvas'), { width: 640, height: 480 });
    setInterval(() => canvas.getContext('2d').drawImage(image, 120, 40), 100);
    navigator.mediaDevices.getUserMedia = async () => canvas.captureStream();
  }, picture);
}

test('C7: the time logger is installable, and logs, edits and deletes offline across a restart', async ({
  app,
  page,
  context,
  network,
  seller,
}) => {
  const phone = phoneOf(page);
  await page.goto(app.url + HOME);
  await phone.expectText('Time Logger is not setup on this device');
  await holdUp(page, (await newToken(seller)).qrcode);
  await phone.press('Scan the token');
  await expect(page.getByLabel('Access token')).toHaveValue(/^ph_/);
  await phone.press('Pair');
  await phone.expectSync('Online');
  await app.installed();

  const devTools = await context.newCDPSession(page);
  const { errors, data } = await devTools.send('Page.getAppManifest');
  expect(errors).toEqual([]);
  expect(JSON.parse(data)).toMatchObject({ id: HOME, start_url: HOME, scope: HOME });
  expect(network.log.filter((line) => line.includes(' /api/'))).toEqual([]);
  const firstScreenBytes = await page.evaluate(() =>
    performance
      .getEntriesByType('resource')
      .filter(({ name }) => name.endsWith('.js') && !name.includes('/decode-'))
      .reduce((sum, { encodedBodySize }) => sum + encodedBodySize, 0),
  );
  expect(firstScreenBytes).toBeGreaterThan(0);
  expect(firstScreenBytes).toBeLessThan(150_000);

  network.down = true;
  await phone.press('Add time');
  await phone.save({ Project: 'Stocktake', Start: '2026-11-01T01:30', End: '2026-11-01T00:30' });
  await phone.expectText('The end cannot be before the start.');
  await phone.save({ End: '2026-11-01T01:45' });
  await expect(page.getByRole('dialog')).toBeHidden();
  await phone.press('Add time');
  await phone.save({ Project: 'Mistake', Start: '2026-11-01T00:00', End: '2026-11-01T01:40' });
  await expect(page.getByText('Overlaps', { exact: true })).toHaveCount(2);
  await phone.fill({ Project: 'Shop', Task: 'Photos' });
  await phone.press('Start');
  await phone.expectSync('Offline, 3 waiting');

  await page.goto('about:blank');
  await page.goto(app.url + HOME);
  await expect(page.getByRole('timer')).toHaveText(/^0:0\d:\d\d$/);
  await phone.press('Stop');
  await phone.press(/^Mistake/);
  await phone.press('Delete');
  await phone.press('Delete entry');
  await phone.press(/^Stocktake/);
  await phone.save({ End: '2026-11-01T03:00' });
  await expect(page.getByRole('button', { name: /^Stocktake/ })).toContainText('2 h 30 min');
  await phone.expectSync('Offline, 6 waiting');
  // React Aria's announcements linger for some seconds after the button that they name has gone.
  const axe = new AxeBuilder({ page }).exclude('[data-live-announcer]');
  expect((await axe.analyze()).violations).toEqual([]);

  // The browser would try again only after five minutes, so it is told to do so now.
  const [tag] = await page.evaluate(async () =>
    (await navigator.serviceWorker.ready).sync.getTags(),
  );
  const registered = new Promise((resolve) =>
    devTools.on('ServiceWorker.workerRegistrationUpdated', ({ registrations }) => {
      if (registrations[0]) resolve(registrations[0].registrationId);
    }),
  );
  await devTools.send('ServiceWorker.enable');
  const sync = { origin: app.url, registrationId: await registered, tag, lastChance: false };
  await page.goto('about:blank');
  network.down = false;
  await devTools.send('ServiceWorker.dispatchSyncEvent', sync);

  const expected = [
    { project: 'Stocktake', start: '2026-11-01T05:30:00.000Z', end: '2026-11-01T08:00:00.000Z' },
    { project: 'Shop', task: 'Photos', end: expect.any(String) },
  ];
  await expect.poll(() => logsOf(seller)).toMatchObject(expected);
  await page.goto(app.url + HOME);
  await phone.expectSync('Online');
  expect(await logsOf(seller)).toMatchObject(expected);
});

test('two people share a phone by PIN, bill their time, and outlast a revoked token', async ({
  app,
  page,
  server,
  seller,
}) => {
  const phone = phoneOf(page);
  const pin = (digits) => ({ 'New PIN': digits, 'New PIN again': digits });
  const colleague = await server.colleague(seller, []);
  await seller.post(LOGS, {
    project: '=Shop',
    start: '2026-03-02T14:00:00Z',
    end: '2026-03-02T15:30:00Z',
  });

  await app.logIn(seller, '/account/user');
  await phone.press('Pair a phone');
  await phone.fill({ Name: 'Bench phone', Password: PASSWORD }, page.getByRole('dialog'));
  await phone.press('Create token');
  const token = await page.getByRole('status', { name: 'Access token' }).textContent();

  await page.goto(`${app.url}${HOME}/summary`);
  await phone.fill({ 'Access token': token });
  await phone.press('Pair');
  await page.getByLabel('Dates').selectOption('All time');
  await expect(page).toHaveTitle('Time Logger Summary · Packhouse');
  await phone.press('Mark as billed');
  await page.getByRole('dialog').getByRole('button', { name: 'Mark as billed' }).tap();
  await expect.poll(() => logsOf(seller)).toMatchObject([{ billed: true }]);
  const download = page.waitForEvent('download');
  await phone.press('Export entries');
  expect(await readFile(await (await download).path(), 'utf8')).toContain(
    `"'=Shop",,2026-03-02 09:00,2026-03-02 10:30,1.50,Yes`,
  );
  await page.getByRole('link', { name: 'Timer' }).tap();
  await phone.press(/^=Shop/);
  await phone.expectText('This entry has been billed, so it is locked.');
  await phone.press('Close');

  await phone.press('This device');
  await phone.press('Set a PIN');
  await phone.fill(pin('7301'));
  await phone.press('Save PIN');
  await phone.press('Lock');
  await phone.press('Add a person, or replace a PIN');
  const revoked = await newToken(colleague);
  await phone.fill({ 'Access token': revoked.tokenStr, ...pin('2468') });
  await phone.press('Pair');
  await phone.expectText('No time logged yet');

  await colleague.ok('DELETE', `/api/access-tokens/${revoked.token.id}`);
  await phone.fill({ Project: 'Packing' });
  await phone.press('Start');
  await phone.expectSync('Not paired, 1 waiting');
  await phone.press('Pair again');
  await phone.fill({ 'Access token': (await newToken(colleague)).tokenStr, ...pin('2468') });
  await phone.press('Pair');
  await phone.expectSync('Online');
  expect(await logsOf(colleague)).toMatchObject([{ project: 'Packing', end: null }]);

  await page.reload();
  await page.getByRole('button').first().tap();
  await phone.fill({ PIN: '2468' });
  await phone.press('Unlock');
  await phone.expectText('Invalid PIN entered');
  await phone.fill({ PIN: '7301' });
  await phone.press('Unlock');
  await phone.expectText('1 h 30 min');
});
