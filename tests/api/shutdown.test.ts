import { describe, expect, onTestFinished } from 'vitest';
import { JOB_RETRIES } from '../../src/server/jobs/queue.ts';
import { Storefront } from '../../src/simulators/oblivia/storefront.ts';
import { test } from '../support/api-test.ts';
import { createAccountByCli, OWNER, serveByCli } from '../support/cli.ts';
import { listenTo } from '../support/event-stream.ts';
import { holdNext } from '../support/held-call.ts';
import { emptyPlace, POSTGRES_URL } from '../support/place.ts';
import { Seller } from '../support/seller.ts';

/** Begins a request that stays under way until it is released: the server is trying a store's address. */
async function slowRequest(seller) {
  const store = await Storefront.start({ name: 'Slow store', clock: () => new Date() });
  onTestFinished(() => store.stop());
  const { arrived, release } = holdNext(store, 'GET /store');
  const channel = { type: 'oblivia', internalName: 'Slow store', settings: store.settings };
  const outcome = seller.send('POST', '/api/channels', channel).then(
    ({ status }) => status,
    () => 'cut off',
  );
  await arrived;
  return { outcome, release };
}

const connecting = ({ url }) =>
  new Seller(url).get('/api/health').then(
    () => 'accepted',
    ({ cause }) => cause?.code,
  );

// On PostgreSQL, job-queue.test.ts and server-failures.test.ts cover what differs.
describe.skipIf(POSTGRES_URL)('a server that is told to stop', () => {
  test('refuses new calls, ends its streams and finishes its requests, unless told twice', async () => {
    const place = await emptyPlace();
    onTestFinished(place.remove);
    await createAccountByCli(place);

    async function stopDuringRequest() {
      const server = await serveByCli(place, ['--allow-private-stores']);
      onTestFinished(() => server.stop('SIGKILL'));
      const seller = await new Seller(server.url).logIn(OWNER);
      const [stream, request] = [await listenTo(seller), await slowRequest(seller)];
      const exit = server.stop('SIGTERM');
      await expect.poll(() => stream.state).toBe('ended');
      expect(await connecting(server)).toBe('ECONNREFUSED');
      return { server, request, exit };
    }

    const patient = await stopDuringRequest();
    patient.request.release();
    expect([await patient.request.outcome, await patient.exit]).toEqual([200, 0]);

    const hurried = await stopDuringRequest();
    expect([await hurried.server.stop('SIGINT'), await hurried.request.outcome]).toEqual([
      130,
      'cut off',
    ]);
  });

  test('cuts off a request that takes too long', async ({ ownServer }) => {
    const server = await ownServer({ timing: { drainMs: 50 } });
    const { outcome } = await slowRequest(await server.seller());
    await server.running.stop();
    expect(await outcome).toBe('cut off');
  });

  test('hands back its jobs, however often, without using up their tries', async ({
    ownServer,
  }) => {
    const server = await ownServer();
    const seller = await server.seller();
    const store = await server.storefront([await seller.addProduct('MUG', 10)]);
    const channel = await seller.connect(store);

    let reading = holdNext(store, 'GET /listings');
    const { task } = await seller.post(`/api/remote-listings/init-job/${channel.id}`);
    for (let stops = 0; stops <= JOB_RETRIES; stops++) {
      await reading.arrived;
      reading = holdNext(store, 'GET /listings');
      await server.restart();
    }
    reading.release();
    expect(await seller.finished(task)).toMatchObject({ status: 'done' });
    expect(await server.faults()).toEqual([]);
  });
});
