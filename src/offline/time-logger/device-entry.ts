import { createStore, get, update } from 'idb-keyval';
import { Refusal } from '../../domain/refusal.ts';
import type { Pairing } from '../../domain/wire/time-log.ts';
import { withGuess, type Guesses } from './pin-guesses.ts';
import { openToken, type SealedToken } from './pin.ts';

export const NOT_SET_UP = 'Time Logger is not setup on this device';

export interface Person extends Pairing {
  token: string;
}

export interface PinEntry extends Pairing {
  sealed: SealedToken;
  guesses?: Guesses;
}

/** One person whose token lies open, or any number whose tokens are each under a PIN. */
export type DeviceEntry = Person | PinEntry[] | undefined;

interface EntryStore {
  get: () => Promise<DeviceEntry>;
  update: (change: (entry: DeviceEntry) => DeviceEntry) => Promise<void>;
}

export type Access =
  | { kind: 'not-logged-in' }
  | { kind: 'pin-selection-required'; people: PinEntry[] }
  | { kind: 'authenticated'; person: Person; hasPin: boolean };

export function accessTo(entry: DeviceEntry): Access {
  if (!entry) return { kind: 'not-logged-in' };
  return Array.isArray(entry)
    ? { kind: 'pin-selection-required', people: entry }
    : { kind: 'authenticated', person: entry, hasPin: false };
}

export function keyOf({ owner }: Pairing): string {
  return `${owner.accountId}-${owner.userId}`;
}

export function pairingsIn(entry: DeviceEntry): Pairing[] {
  return entry ? [entry].flat() : [];
}

function othersIn(entry: DeviceEntry, person: Pairing): PinEntry[] {
  return Array.isArray(entry) ? entry.filter((each) => keyOf(each) !== keyOf(person)) : [];
}

/** The device with this person on it, in place of their earlier pairing or of anyone without a PIN. */
export function withPerson(entry: DeviceEntry, person: Person, sealed?: SealedToken): DeviceEntry {
  const others = othersIn(entry, person);
  const { owner, name, accountName, pushKey } = person;
  if (sealed) return [...others, { owner, name, accountName, pushKey, sealed }];
  if (others.length === 0) return person;
  throw new Refusal('in_use', 'Others use this device too, so everyone needs a PIN.');
}

export function withoutPerson(entry: DeviceEntry, person: Pairing): DeviceEntry {
  const others = othersIn(entry, person);
  return others.length > 0 ? others : undefined;
}

export async function unlock(
  store: EntryStore,
  who: Pairing,
  pin: string,
  nowMs: number,
): Promise<Person> {
  const entry = await store.get();
  if (entry && !Array.isArray(entry))
    throw new Refusal('not_found', 'Time Logger is not setup to require a PIN on this device');
  const found = entry?.find((each) => keyOf(each) === keyOf(who));
  if (!found) throw new Refusal('not_found', NOT_SET_UP);

  const changeGuesses = (change: (guesses?: Guesses) => Guesses | undefined): Promise<void> =>
    store.update((stored) =>
      Array.isArray(stored)
        ? stored.map((each) =>
            keyOf(each) === keyOf(who) ? { ...each, guesses: change(each.guesses) } : each,
          )
        : stored,
    );

  // Counted first, so that closing the app during the check takes nothing back.
  await changeGuesses((guesses) => withGuess(guesses, nowMs));
  const { sealed, owner, name, accountName, pushKey } = found;
  const token = await openToken(sealed, pin);
  if (token === undefined) throw new Refusal('wrong_credentials', 'Invalid PIN entered');
  await changeGuesses(() => undefined);
  return { owner, name, accountName, pushKey, token };
}

const values = createStore('time-logger', 'values');

export const storedEntry: EntryStore = {
  get: () => get('device', values),
  update: (change) => update<DeviceEntry>('device', change, values),
};
