import { isIP } from 'node:net';
import { eventually } from '../eventually.ts';

/**
 * The test server resolves no name, so only an IP address could lead a call astray. This stops
 * any but the demo's own storefronts before it is made, and reports it.
 */
export function fenceIn(outbound, { stores }, report) {
  const stop = (address) => {
    report(address);
    return Promise.reject(new Error(`${address} is not simulated.`));
  };
  const isAddress = (host) => isIP(host.replace(/^\[|\]$/g, '')) !== 0;
  const [fetch, connect] = [outbound.fetch.bind(outbound), outbound.connect.bind(outbound)];

  outbound.fetch = async (accountId, address, init) => {
    const { hostname, origin } = new URL(address);
    const isOwn = stores.some(({ platform }) => platform.url === origin);
    return isAddress(hostname) && !isOwn ? stop(origin) : fetch(accountId, address, init);
  };
  outbound.connect = (host, ...rest) => (isAddress(host) ? stop(host) : connect(host, ...rest));
}

/** Lets the jobs that are due finish, and then begins no other until released. */
export async function holdJobs({ jobs: queue, events }) {
  await eventually(async () => {
    events.jobsQueued();
    const { waiting, running } = await queue.depth();
    return waiting + running === 0;
  });
  const { claim } = queue;
  queue.claim = async () => [];
  return () => (queue.claim = claim);
}
