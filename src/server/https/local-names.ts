import { isIP } from 'node:net';
import { hostname, networkInterfaces } from 'node:os';
import ipaddr from 'ipaddr.js';

/** All that the local authority can vouch for. None of it is anybody's on the internet. */
export const LOCAL_DOMAINS = ['local', 'lan', 'internal', 'home.arpa', 'localhost'];
export const LOCAL_RANGES = [
  '10.0.0.0/8',
  '172.16.0.0/12',
  '192.168.0.0/16',
  '127.0.0.0/8',
  'fc00::/7',
];

/** The networks of containers and virtual machines, which no tablet is on. */
const VIRTUAL_INTERFACE = /^(docker|br-|veth|virbr|vmnet|vboxnet|bridge1\d\d)/i;
const HOST_NAME = /^([a-z\d]([a-z\d-]{0,61}[a-z\d])?(\.|$))+$/;

export interface Machine {
  name: string;
  interfaces: ReturnType<typeof networkInterfaces>;
}

export function thisMachine(): Machine {
  return { name: hostname(), interfaces: networkInterfaces() };
}

export function isLocalName(name: string): boolean {
  if (isIP(name) === 0)
    return (
      HOST_NAME.test(name) &&
      LOCAL_DOMAINS.some((domain) => name === 'localhost' || name.endsWith(`.${domain}`))
    );
  // A certificate has no room for an IPv6 zone, or for IPv4 written inside IPv6.
  if (isIP(name) === 6 && /[%.]/.test(name)) return false;
  const address = ipaddr.parse(name);
  return LOCAL_RANGES.map((range) => ipaddr.parseCIDR(range)).some(
    (range) => range[0].kind() === address.kind() && address.match(range),
  );
}

/**
 * What other devices can call a server that listens on `host`, the surest first. The `.local` name
 * is last because it needs multicast DNS on the machine, the network and the device.
 */
export function namesOf({ name, interfaces }: Machine, host: string): string[] {
  const addresses = Object.entries(interfaces)
    .filter(([label]) => !VIRTUAL_INTERFACE.test(label))
    .flatMap(([, entries = []]) => entries)
    .filter(({ family, internal }) => family === 'IPv4' && !internal)
    .map(({ address }) => address);
  const isEverywhere = host === '0.0.0.0' || host === '::';
  const multicastName = `${name.toLowerCase().replace(/\..*/, '')}.local`;
  return [...(isEverywhere ? addresses : [host]), multicastName].filter(isLocalName);
}
