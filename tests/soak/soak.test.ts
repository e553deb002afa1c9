import { setTimeout } from 'node:timers/promises';
import { expect, onTestFinished, test, vi } from 'vitest';
import { Random } from '../../src/simulators/random.ts';
import { packhouse } from '../support/cli.ts';
import { eventually, gate } from '../support/eventually.ts';
import { ALL_CHANNELS, Business, FEW_CHANNELS } from './business.ts';
import * as checks from './checks.ts';
import { fastClock } from './clock.js';
import { ServerProcess } from './server-process.ts';
import { smallDisk } from './small-disk.ts';

const SEED = Number(process.env.SOAK_SEED ?? 1);
const KILLS = Number(process.env.SOAK_KILLS ?? 50);
const TIME_LIMIT_MS = 180_000 + KILLS * 10_000;

/** Sets buyers, packers and the script to work, each at their own pace. Gives what stops them. */
function startTrading(business) {
  const endsAtMs = Date.now() + TIME_LIMIT_MS;
  let isOver = false;
  const actors = [
    [300, (random) => business.sell(random)],
    [800, (random) => business.enterOrder(random)],
    ...business.devices.map((device) => [500, (random) => business.work(random, device)]),
  ];
  const working = Promise.all(
    actors.map(async ([longestPauseMs, act], index) => {
      const random = new Random(SEED * 100 + index);
      while (!isOver && Date.now() < endsAtMs) {
        await act(random);
        await setTimeout(random.between(0, longestPauseMs));
      }
    }),
  );
  return () => ((isOver = true), working);
}

/** The moments at which a kill can do most harm. */
const MOMENTS = [
  async function whileAChannelHasActedAndNotYetAnswered({ business }) {
    const acted = gate();
    for (const { platform } of business.stores)
      platform.onExchange = ({ request }) => void (request.method !== 'GET' && acted.open());
    await acted.opened;
  },
  async function duringADevicesPush({ business, random }) {
    await new Promise((resolve) => (business.onPush = resolve));
    await setTimeout(random.between(0, 15));
  },
  async function duringTheNextStart({ server, random }) {
    await server.stop();
    server.spawn();
    await setTimeout(random.between(100, 1500));
  },
  function atAnyTime() {},
];

async function killAndRestart({ server, business }) {
  await server.kill();
  server.readRemains((database) => checks.expectAcknowledgedStored(business, database));
  await server.start();
}

async function killUntil(count, world) {
  const { server, random } = world;
  while (server.kills < count) {
    await setTimeout(random.between(200, 2000));
    await MOMENTS[server.kills % MOMENTS.length](world);
    await killAndRestart(world);
  }
}

/** Each device has been told why, keeps its changes waiting, and can still read. So can the script. */
async function expectRefusedKindly({ server, business }) {
  const ordersBefore = business.manualOrders.length;
  for (const device of business.devices) device.outcome = undefined;
  for (const device of business.devices) {
    await eventually(() => {
      device.isOnline = true;
      server.requireRunning();
      return device.outcome?.kind === 'failing';
    });
    expect(device.outcome.message).toMatch(/disk is full/);
  }
  const { answer } = await eventually(() =>
    business.manualOrders.slice(ordersBefore).find((order) => order.answer?.status > 200),
  );
  expect(answer).toMatchObject({ status: 507, body: { code: 'disk_full' } });

  for (const { db } of business.devices)
    for (const { state } of await db.outbox.toArray()) expect(state.strikes ?? 0).toBe(0);
  expect((await business.seller.get('/api/products')).products.data).not.toEqual([]);
  expect(server.isRunning).toBe(true);
}

/** Fills the disk under a task that is half done, and expects that to finish once there is room. */
async function runOutOfSpace(world, meanwhile) {
  const { server, business, disk } = world;
  const { platform, channel } = business.stores.at(-1);
  const [asked, filled] = [gate(), gate()];
  platform.intercept = ({ url }) =>
    url.pathname.endsWith('/listings') ? (asked.open(), filled.opened) : undefined;
  const { task } = await business.seller.post(`/api/remote-listings/init-job/${channel.id}`);
  await asked.opened;

  // The write-ahead log reuses its own space, which would put off the first refusal.
  server.withDatabase((database) => database.pragma('wal_checkpoint(TRUNCATE)'));
  disk.fill();
  await expectRefusedKindly(world);
  filled.open();
  await meanwhile();
  await expectRefusedKindly(world);

  disk.free();
  expect(await business.seller.finished(task)).toMatchObject({ status: 'done' });
}

/** Waits for the work that is still owed, and gives what the server then holds. */
async function settle({ business }) {
  for (const device of business.devices) device.isOnline = true;
  return vi.waitFor(
    async () => {
      for (const device of business.devices) await business.sync(device);
      const held = await checks.download(business.seller);
      checks.expectEverySaleIsOneOrder(business, held);
      checks.expectChannelsRight(business, held);
      await checks.expectDevicesInStep(business, held);
      return held;
    },
    { timeout: 90_000, interval: 500 },
  );
}

function summary({ server, business: { sales, commands, manualOrders }, disk }, { orders }) {
  const answered = (status) =>
    manualOrders.filter(({ answer }) => answer?.status === status).length;
  return {
    seed: SEED,
    kills: server.kills,
    disk: disk.kind,
    sales: sales.length,
    shipped: orders.filter((order) => order.shipped_at).length,
    'device commands': commands.size,
    'script orders accepted': answered(200),
    'script orders refused': answered(507),
    'script orders unanswered': answered(undefined),
  };
}

test(
  `nothing is lost or doubled by ${KILLS} kills and a full disk (seed ${SEED})`,
  { timeout: TIME_LIMIT_MS },
  async () => {
    const beganMs = Date.now();
    const disk = smallDisk();
    onTestFinished(() => disk.remove());
    const server = await ServerProcess.on(disk, beganMs);
    onTestFinished(() => server.stop());
    const business = new Business();
    onTestFinished(() => business.close());
    await business.open(
      KILLS < 10 ? FEW_CHANNELS : ALL_CHANNELS,
      server,
      disk.path,
      fastClock(beganMs),
    );

    const world = { server, business, disk, random: new Random(SEED) };
    const stopTrading = startTrading(business);
    onTestFinished(stopTrading);
    await killUntil(Math.floor(KILLS / 2), world);
    await runOutOfSpace(world, () => killAndRestart(world));
    await killUntil(KILLS, world);
    // No restart follows this one, so the server has to recover by itself.
    await runOutOfSpace(world, () => setTimeout(KILLS * 200));
    await stopTrading();

    const held = await settle(world);
    const logged = server.log.length;
    await business.seller.send('GET', '/api/nothing');
    await expect
      .poll(() => server.log.length, { message: 'the log goes on' })
      .toBeGreaterThan(logged);
    checks.expectStockAddsUp(business, held);
    server.withDatabase((database) => {
      checks.expectAcknowledgedStored(business, database);
      checks.expectEachCommandOnce(business, held, database);
    });
    expect(await packhouse({ dataDir: disk.path }, ['verify'])).toMatchObject({ status: 0 });
    expect(checks.otherErrorsIn(server.log)).toEqual([]);
    console.table(summary(world, held));
  },
);
