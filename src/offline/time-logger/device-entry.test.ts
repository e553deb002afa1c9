import { createHash } from 'node:crypto';
import { expect, test } from 'vitest';
import { accessTo, unlock, withoutPerson, withPerson } from './device-entry.ts';
import { hashPin, sealToken } from './pin.ts';

const person = (userId) => ({
  owner: { accountId: 'shop', userId },
  name: userId,
  accountName: 'Shop',
  pushKey: 'key',
  token: `secret-of-${userId}`,
});
const [first, second] = [person('first'), person('second')];

test('a PIN is hashed as many times as the code of its first character', async () => {
  let expected = Buffer.from('7301');
  for (let round = 0; round < 55; round++)
    expected = createHash('sha256').update(expected).digest();
  expect(Buffer.from(await hashPin('7301'))).toEqual(expected);
});

test('a device goes from not logged in, to a token, to PINs, and back', async () => {
  expect(accessTo(undefined).kind).toBe('not-logged-in');
  await expect(unlock(undefined, first, '1')).rejects.toThrow(
    'Time Logger is not setup on this device',
  );

  const open = withPerson(undefined, first);
  expect(accessTo(open)).toMatchObject({ kind: 'authenticated', person: first });
  await expect(unlock(open, first, '1')).rejects.toThrow(
    'not setup to require a PIN on this device',
  );

  const locked = withPerson(open, first, await sealToken(first.token, '7301'));
  const shared = withPerson(locked, second, await sealToken(second.token, '2468'));
  expect(accessTo(shared)).toMatchObject({ kind: 'pin-selection-required', people: { length: 2 } });
  expect(JSON.stringify(shared)).not.toContain('secret');
  expect(Buffer.from(shared[0].sealed.cipherText).includes('secret')).toBe(false);
  await expect(unlock(shared, second, '7301')).rejects.toThrow('Invalid PIN entered');
  expect(await unlock(shared, second, '2468')).toEqual(second);
  expect(() => withPerson(shared, first)).toThrow('everyone needs a PIN');

  expect(withoutPerson(shared, second)).toEqual(locked);
  expect(withoutPerson(locked, first)).toBeUndefined();
});
