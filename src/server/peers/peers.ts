import type { Vault } from '../secrets.ts';
import { exclusivelyBy, type Exclusively } from './locks.ts';

/** The lock under which the database is upgraded or restored, and a server joins the others. */
export const START_UP = 'start-up';

/** The other servers on this database. */
export interface Peers {
  exclusively: Exclusively;
  /** Makes this process one of the servers. It is refused if they have another secret key. */
  join: (vault: Vault) => Promise<void>;
  /** Whether no other server is running. */
  isAlone: () => Promise<boolean>;
}

/** On SQLite, where the folder's lock keeps every other server out. */
export function noPeers(): Peers {
  const release = (): Promise<void> => Promise.resolve();
  return {
    exclusively: exclusivelyBy(() =>
      Promise.resolve({ lost: new AbortController().signal, release }),
    ),
    join: () => Promise.resolve(),
    isAlone: () => Promise.resolve(true),
  };
}
