import { lookup } from 'node:dns/promises';
import { isIP, type LookupFunction } from 'node:net';
import ipaddr from 'ipaddr.js';

/** Gives every IP address of a host name. */
export type Resolver = (hostname: string) => Promise<string[]>;

export const systemResolver: Resolver = async (hostname) =>
  (await lookup(hostname, { all: true })).map(({ address }) => address);

export class PrivateAddress extends Error {
  constructor(host: string) {
    super(
      `${host} is a private address. Whoever runs Packhouse can allow those with --allow-private-stores.`,
    );
    this.name = 'PrivateAddress';
  }
}

/** Everything but the ordinary internet is private: loopback, LANs, link-local, tunnels and the like. */
function isPublic(address: string): boolean {
  return ipaddr.process(address).range() === 'unicast';
}

/** A socket does not look up a host that is already an IP address, so that is checked before. */
export function requirePublicLiteral({ hostname }: Pick<URL, 'hostname'>): void {
  const bare = hostname.replace(/^\[|\]$/g, '');
  if (isIP(bare) !== 0 && !isPublic(bare)) throw new PrivateAddress(bare);
}

/**
 * A socket's look-up. It connects to the very addresses that were checked, so a name cannot pass
 * the check with one address and then be called at another.
 */
export function checkedLookup(resolve: Resolver, allowsPrivate: boolean): LookupFunction {
  async function addressesOf(hostname: string): Promise<{ address: string; family: number }[]> {
    const addresses = await resolve(hostname);
    if (!allowsPrivate && !addresses.every(isPublic)) throw new PrivateAddress(hostname);
    return addresses.map((address) => ({ address, family: isIP(address) }));
  }
  return (hostname, { all }, done) => {
    addressesOf(hostname).then(
      (found) => done(null, all ? found : (found[0]?.address ?? ''), found[0]?.family),
      (error: unknown) => done(error as Error, []),
    );
  };
}
