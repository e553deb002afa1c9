import type { Clock } from '../domain/time.ts';
import type { PulledBlock } from '../domain/wire/sync.ts';
import type { DeviceDb, Owner } from './device-db.ts';
import type { Transport } from './transport.ts';

/** What a pull tells the catalogue indexes. */
export type ProductNews =
  | { kind: 'changed'; ids: number[] }
  | { kind: 'many-changed' }
  /** A part of a full download. It is not stored yet, and may never be. */
  | { kind: 'arriving'; downloadId: string; blocks: PulledBlock[] }
  /** The mirror's products are now all of that download's blocks, but for these ids. */
  | { kind: 'replaced'; downloadId: string; blockCount: number; ids: number[] };

/** What pushing and pulling need. The page's worker, the service worker and tests each make one. */
export interface Device {
  owner: Owner;
  db: DeviceDb;
  transport: Transport;
  clock: Clock;
  announce: (news: ProductNews) => void;
}

export type SyncOutcome =
  | {
      kind: 'synced';
      /** The mirror was replaced, perhaps because permissions changed. */ reset: boolean;
    }
  | { kind: 'unreachable' }
  /** The server answers, but with an error. */
  | { kind: 'failing'; message: string }
  | { kind: 'signed-out' }
  /** The browser's cookie is now somebody else's. */
  | { kind: 'wrong-user' };

export type SyncFailure = Exclude<SyncOutcome, { kind: 'synced' }>;

/** Every tab's catalogue index listens here. */
export function productNewsChannel(db: DeviceDb): BroadcastChannel {
  return new BroadcastChannel(`${db.name}:products`);
}
