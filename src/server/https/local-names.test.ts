import { expect, test } from 'vitest';
import { isLocalName, namesOf } from './local-names.ts';

const at = (address, family = 'IPv4', internal = false) => ({ address, family, internal });
const machine = {
  name: 'Back-Office.example.com',
  interfaces: {
    lo: [at('127.0.0.1', 'IPv4', true)],
    docker0: [at('172.17.0.1')],
    eth0: [at('203.0.113.7')],
    wlan0: [at('192.168.1.20'), at('fe80::1', 'IPv6')],
  },
};

test('a machine is known by its private addresses on real networks, and then by its .local name', () => {
  expect(namesOf(machine, '0.0.0.0')).toEqual(['192.168.1.20', 'back-office.local']);
  expect(namesOf(machine, '10.0.0.2')).toEqual(['10.0.0.2', 'back-office.local']);
  expect(namesOf({ name: 'not_a_host_name', interfaces: {} }, '::')).toEqual([]);
});

test('only names that nobody on the internet can have are local', () => {
  const local = ['a.lan', 'a.b.home.arpa', 'localhost', '172.31.255.1', 'fd00::1'];
  const others = [
    'lan',
    'plan',
    'a.lan.com',
    '*.lan',
    '.lan',
    '',
    '172.32.0.1',
    '2001:db8::1',
    'fd00::1%eth0',
  ];
  expect([...local, ...others].filter(isLocalName)).toEqual(local);
});
