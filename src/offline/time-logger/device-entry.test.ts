import { createHash } from 'node:crypto';
import { expect, test } from 'vitest';
import { MINUTE_MS } from '../../domain/time.ts';
import { accessTo, unlock, withoutPerson, withPerson } from './device-entry.ts';
import { withGuess } from './pin-guesses.ts';
import { hashPin, sealToken } from './pin.ts';

const person = (userId) => ({
  owner: { accountId: 'shop', userId },
  name: userId,
  accountName: 'Shop',
  pushKey: 'key',
  token: `secret-of-${userId}`,
});
const [first, second] = [person('first'), person('second')];

function holding(entry) {
  return { get: async () => entry, update: async (change) => void (entry = change(entry)) };
}

test('a PIN is hashed as many times as the code of its first character', async () => {
  let expected = Buffer.from('7301');
  for (let round = 0; round < 55; round++)
    expected = createHash('sha256').update(expected).digest();
  expect(Buffer.from(await hashPin('7301'))).toEqual(expected);
});

test('a device goes from not logged in, to a token, to PINs, and back', async () => {
  expect(accessTo(undefined).kind).toBe('not-logged-in');
  await expect(unlock(holding(undefined), first, '1', 0)).rejects.toThrow(
    'Time Logger is not setup on this device',
  );

  const open = withPerson(undefined, first);
  expect(accessTo(open)).toMatchObject({ kind: 'authenticated', person: first });
  await expect(unlock(holding(open), first, '1', 0)).rejects.toThrow(
    'not setup to require a PIN on this device',
  );

  const locked = withPerson(open, first, await sealToken(first.token, '7301'));
  const shared = withPerson(locked, second, await sealToken(second.token, '2468'));
  expect(accessTo(shared)).toMatchObject({ kind: 'pin-selection-required', people: { length: 2 } });
  expect(JSON.stringify(shared)).not.toContain('secret');
  expect(Buffer.from(shared[0].sealed.cipherText).includes('secret')).toBe(false);
  await expect(unlock(holding(shared), second, '7301', 0)).rejects.toThrow('Invalid PIN entered');
  expect(await unlock(holding(shared), second, '2468', 0)).toEqual(second);
  expect(() => withPerson(shared, first)).toThrow('everyone needs a PIN');

  expect(withoutPerson(shared, second)).toEqual(locked);
  expect(withoutPerson(locked, first)).toBeUndefined();
});

test('after five wrong PINs one person has to wait, longer each time, until the right one', async () => {
  const sealed = await sealToken(first.token, '7301');
  const store = holding(withPerson(withPerson(undefined, first, sealed), second, sealed));
  const tryPin = (pin, minute, who = first) => unlock(store, who, pin, minute * MINUTE_MS);

  const burst = await Promise.allSettled(Array.from({ length: 7 }, () => tryPin('0000', 0)));
  expect(burst.filter(({ reason }) => reason.code === 'throttled')).toHaveLength(2);
  await expect(tryPin('7301', 0.5)).rejects.toThrow('Try again in a minute.');
  expect((await tryPin('7301', 0.5, second)).name).toBe('second');

  await expect(tryPin('0000', 1)).rejects.toThrow('Invalid PIN entered');
  await expect(tryPin('7301', 1)).rejects.toThrow('Try again in 2 minutes.');
  expect(await tryPin('7301', 3)).toEqual(first);
  await expect(tryPin('0000', 3)).rejects.toThrow('Invalid PIN entered');
  expect(() => withGuess({ count: 40, lastAtMs: 0 }, 0)).toThrow('in 60 minutes');
});
