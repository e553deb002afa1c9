import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { expect, inject } from 'vitest';
import { test as base } from './order-test.ts';
import { connectPostage, ShippingDesk } from './shipping-desk.ts';

const START = new URL('../../dist/server/start.js', import.meta.url).href;

/** Adds `provider`, a connected simulator with $250.00, and `desk`, where the seller ships from. */
export function postageTest(Provider) {
  return base.extend({
    async provider({ server, seller }, use) {
      const provider = await new Provider(server.clock).listen();
      const isDescribed = inject('checksContracts') && provider.type === 'shipengine';
      const contract = isDescribed && (await import('../external/contracts/shipengine.ts'));
      const breaches = [];
      provider.watchers = [];
      provider.onExchange = async (exchange) => {
        if (contract) breaches.push(...contract.check(exchange));
        for (const watch of provider.watchers) await watch(exchange);
      };
      await connectPostage(server, seller, provider);
      await use(provider);
      await provider.stop();
      expect(breaches).toEqual([]);
    },

    async desk({ seller, provider }, use) {
      const kettle = await seller.addProduct('KETTLE', 500, { weight: 4, weightUnit: 'lb' });
      await use(new ShippingDesk(seller, provider, kettle));
    },
  });
}

export const buysLabel = ({ method, url }) => method === 'POST' && url.pathname.includes('/labels');
export const addsFunds = ({ url }) => /add.funds/.test(url.pathname);
export const voidsLabel = ({ url }) => url.pathname.endsWith('/void');

/** Runs `work` once, when the next such call has had its effect and before it is answered. */
export function afterNext(provider, matches, work) {
  const watch = async ({ request }) => {
    if (!matches(request)) return;
    provider.watchers = provider.watchers.filter((other) => other !== watch);
    await work();
  };
  provider.watchers.push(watch);
}

/** The next such call has its effect, but its connection breaks before the answer. */
export function loseNextAnswer(provider, matches, meanwhile = () => undefined) {
  afterNext(provider, matches, async () => {
    await meanwhile();
    provider.hangUp();
  });
}

/**
 * Puts a process of the built server in the test server's place, kills it when `act` has made the
 * provider charge, and starts the test server again.
 */
export async function killAfterCharge(server, provider, matches, act) {
  const port = Number(new URL(server.url).port);
  const standIns = server.simulated.map(({ accountId, simulator: { url, origins } }) => ({
    accountId,
    simulator: { url, origins },
  }));
  const options = { ...server.place, host: '127.0.0.1', port, standIns, logLevel: 'silent' };
  const script = `const { startServer } = await import('${START}');
    const resolver = (name) => Promise.reject(new Error(name + ' is not simulated.'));
    await startServer({ ...JSON.parse(process.argv[1]), resolver });
    console.log('ready');`;

  await server.running.stop();
  const child = spawn(
    process.execPath,
    ['--input-type=module', '-e', script, JSON.stringify(options)],
    {
      stdio: ['ignore', 'pipe', 'inherit'],
    },
  );
  const closed = once(child, 'close');
  try {
    await Promise.race([once(child.stdout, 'data'), closed]);
    afterNext(provider, matches, () => child.kill('SIGKILL') && closed);
    await expect(act()).rejects.toThrow('fetch failed');
  } finally {
    child.kill('SIGKILL');
    await closed;
    await server.restart();
  }
}
