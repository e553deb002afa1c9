import { expect, test } from 'vitest';
import { addressLines, formatPhone, isInternational, isMilitary } from './address.ts';
import { identitiesOf } from './buyer-identity.ts';

test.for([
  ['US', 'USA', false],
  ['us', 'USA', false],
  ['United States', 'USA', false],
  [undefined, 'USA', false],
  ['UK', 'GBR', false],
  ['CA', 'USA', true],
  ['US', 'CAN', true],
  ['Atlantis', 'USA', true],
])('an address in %s, seen from %s, is international: %s', ([country, home, expected]) => {
  expect(isInternational({ country }, home)).toBe(expected);
});

test.for([
  [{ city: 'apo', state: 'AE', country: 'US' }, true],
  [{ city: 'FPO', state: 'AP' }, true],
  [{ city: 'APO', state: 'NY', country: 'US' }, false],
  [{ city: 'Apo', state: 'AA', country: 'PH' }, false],
])('%j is military: %s', ([address, expected]) => {
  expect(isMilitary(address, 'USA')).toBe(expected);
});

test.for([
  ['5035550142', 'US', '(503) 555-0142'],
  ['020 7946 0018', 'GB', '+44 20 7946 0018'],
  ['ask at the desk', 'US', 'ask at the desk'],
])('the phone %s in %s reads %s', ([phone, country, expected]) => {
  expect(formatPhone({ phone, country }, 'USA')).toBe(expected);
});

test('an envelope names the country only abroad', () => {
  const address = { city: 'Victoria', state: 'BC', postalCode: 'V8W 1P6', country: 'CA' };
  expect(addressLines(address, 'USA')).toEqual(['Victoria, BC V8W 1P6', 'Canada']);
  expect(addressLines(address, 'CAN')).toEqual(['Victoria, BC V8W 1P6']);
});

test("a buyer's identities never change, because stored hashes were made from them", () => {
  const address = {
    name: "Dr. Zoë O'Neil",
    address: '7 West Mill Street',
    address2: 'Suite 2',
    postalCode: '97205-1234',
    phone: '503.555.0142 ext. 88',
  };
  expect(
    identitiesOf({ address, email: 'Zoe.O+x@Example.com' }, 'USA').map(({ text }) => text),
  ).toEqual([
    'oneil zoe|7 w mill st 2|97205|US',
    'oneil zoe',
    '7 w mill st 2|97205|US',
    'zoe.o@example.com',
    '+15035550142x88',
  ]);
});

test('blanks and filler identify nobody', () => {
  const address = { name: '-', city: 'Portland', phone: '000-000-0000' };
  expect(identitiesOf({ address, email: 'none' }, 'USA')).toEqual([]);
});
