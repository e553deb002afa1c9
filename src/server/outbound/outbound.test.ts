import { expect, test } from 'vitest';
import { memoryPacer } from './pacer.ts';
import { checkedLookup, requirePublicLiteral } from './public-addresses.ts';

// The resolver is made up, and nothing here opens a connection.
const lookUp = (addresses, allowsPrivate = false) =>
  new Promise((resolve) => {
    const lookup = checkedLookup(() => Promise.resolve(addresses), allowsPrivate);
    lookup('shop.example', { all: true }, (error, found) => resolve(error?.name ?? found));
  });

test.each([
  '127.0.0.1',
  '10.1.2.3',
  '172.16.0.9',
  '192.168.1.1',
  '169.254.0.7',
  '100.64.0.1',
  '0.0.0.0',
  '::1',
  'fd00::1',
  'fe80::1',
  '::ffff:10.1.2.3',
  '64:ff9b::a01:203',
])(
  'a name with %s among its addresses is refused unless the operator allows it',
  async (address) => {
    expect(await lookUp(['93.184.215.14', address])).toBe('PrivateAddress');
    expect(await lookUp([address], true)).toMatchObject([{ address }]);
  },
);

test('a public name is connected to at the addresses that were checked', async () => {
  expect(await lookUp(['93.184.215.14', '2606:2800::1'])).toEqual([
    { address: '93.184.215.14', family: 4 },
    { address: '2606:2800::1', family: 6 },
  ]);
});

test.each(['https://10.0.0.1', 'https://0x7f.1', 'https://2130706433', 'https://[::ffff:7f00:1]'])(
  '%s is private however it is spelt',
  (url) => {
    expect(() => requirePublicLiteral(new URL(url))).toThrow('private address');
  },
);

test('calls pass in a burst, then at the rate, and the bucket refills while it is idle', async () => {
  const pacer = memoryPacer();
  const book = (nowMs) => pacer.book('orders', { perSecond: 2, burst: 3 }, nowMs);
  const starts = await Promise.all([0, 0, 0, 0, 0, 10_000, 10_000].map(book));
  expect(starts).toEqual([0, 0, 0, 500, 1000, 10_000, 10_000]);
});
