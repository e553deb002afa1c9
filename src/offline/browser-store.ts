import { createStore, del, get, set, update } from 'idb-keyval';
import type { SignedIn } from '../domain/wire/auth.ts';
import type { Owner } from './device-db.ts';

/** The last sign-in that the server confirmed. It holds no credential: that is the cookie. */
export interface StoredSignIn extends SignedIn {
  confirmedAtMs: number;
  /** The server has said that the sign-in is over. The mirror stays shut until this user returns. */
  locked: boolean;
}

/** What the browser keeps outside any one user's database. */
interface Values {
  signIn: StoredSignIn;
  /** Everyone who has a database here. */
  owners: Owner[];
  csrfToken: string;
  /** A logout that the server has not heard of yet. */
  logoutPending: true;
  preferences: Preferences;
  /** Hashes of the login IDs that have needed a second factor here. */
  twoFactorLogins: string[];
}

export interface Preferences {
  darkMode: boolean;
  devMode: boolean;
  navigationCollapsed: boolean;
  slipPaper?: string;
  pickListPaper?: string;
}

const store = createStore('packhouse', 'values');

export const browserStore = {
  get: <Key extends keyof Values>(key: Key): Promise<Values[Key] | undefined> => get(key, store),
  set: <Key extends keyof Values>(key: Key, value: Values[Key]): Promise<void> =>
    set(key, value, store),
  delete: (key: keyof Values): Promise<void> => del(key, store),
  /** Reads and writes in one transaction, so that tabs do not overwrite each other. */
  update: <Key extends keyof Values>(
    key: Key,
    change: (value: Values[Key] | undefined) => Values[Key] | undefined,
  ): Promise<void> => update<Values[Key] | undefined>(key, change, store),
};

export function ownerOf({ user, account }: SignedIn): Owner {
  return { accountId: account.uuid, userId: user.uuid };
}
