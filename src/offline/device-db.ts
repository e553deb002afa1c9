import { Dexie, type DexieOptions, type Table } from 'dexie';
import type { PendingCommand } from '../domain/overlay.ts';
import type { Instant } from '../domain/time.ts';
import type { Tag } from '../domain/wire/account.ts';
import type { Calculation } from '../domain/wire/calculation.ts';
import type { Channel } from '../domain/wire/channel.ts';
import type { Order } from '../domain/wire/order.ts';
import type { Product } from '../domain/wire/product.ts';
import type { PurchaseOrder, Vendor } from '../domain/wire/purchasing.ts';
import type { RecipientFlag } from '../domain/wire/recipient.ts';
import type { VisibleConfig } from '../domain/wire/config.ts';
import type { BoxProgress } from './packing-station/state.ts';

export interface Owner {
  accountId: string;
  userId: string;
}

interface Change extends PendingCommand {
  id: string;
  /** What it is about, such as "Order 1001". It must still make sense when the mirror is gone. */
  label: string;
}

export type EntryState =
  /** `strikes` counts the server errors that this entry has caused when sent alone. */
  | { kind: 'queued'; strikes: number }
  /** The server has it, but no pull has brought its effect yet. */
  | { kind: 'applied'; version: number }
  | { kind: 'stuck'; message: string };

export interface OutboxEntry extends Change {
  /** Its place in the queue, given by the database. */
  seq?: number;
  epoch: string | undefined;
  state: EntryState;
}

export interface Rejection extends Change {
  code: string;
  message: string;
}

/** JSON text, because IndexedDB stores one string many times faster than the objects in it. */
export interface ProductChunk {
  key: number;
  json: string;
}

/** A change not yet folded into its chunk. Without a product it is a deletion. */
export interface RecentProduct {
  id: number;
  product: Product | null;
}

export interface MirrorState {
  key: 'mirror';
  /** Changes whenever the mirror is cleared, so a download begun before that is dropped. */
  generation: string;
  /** Absent until the first download is complete. */
  download?: {
    cursor: string;
    epoch: string;
    version: number;
    config: VisibleConfig;
    /** The server's clock less this device's. */
    clockOffsetMs: number;
    syncedAt: Instant;
  };
}

/** The top of the product list, shown while the index loads. */
export interface FirstScreen {
  key: 'products';
  rows: Product[];
  total: number;
}

/** The server's last answer for a part of the dashboard, shown while there is no newer one. */
export interface LastAnswer {
  key: string;
  body: unknown;
  at: Instant;
}

/** One product's figure in a stock count that has not been finished. */
export interface Tally {
  productId: number;
  sku: string;
  /** The location that is being counted. */
  area: string;
  count: number;
  /** What the device took to be on the shelf at that time. */
  expected: number;
  /** When the figure was typed or its first unit scanned, by the server's clock. */
  countedAt: Instant;
}

export function deviceDbName({ accountId, userId }: Owner): string {
  return `packhouse-${accountId}-${userId}`;
}

/** One user's store for one account: a mirror that can be thrown away, and an outbox that cannot. */
export class DeviceDb extends Dexie {
  declare readonly outbox: Table<OutboxEntry, number>;
  declare readonly rejections: Table<Rejection, string>;
  declare readonly tallies: Table<Tally, number>;
  declare readonly boxes: Table<BoxProgress, number>;
  declare readonly state: Table<MirrorState, 'mirror'>;
  declare readonly logos: Table<{ id: number; dataUrl: string }, number>;
  declare readonly channels: Table<Channel, number>;
  declare readonly orders: Table<Order, number>;
  declare readonly flags: Table<RecipientFlag, number>;
  declare readonly calculations: Table<Calculation, number>;
  declare readonly tags: Table<Tag, number>;
  declare readonly vendors: Table<Vendor, number>;
  declare readonly purchaseOrders: Table<PurchaseOrder, number>;
  declare readonly productChunks: Table<ProductChunk, number>;
  declare readonly recentProducts: Table<RecentProduct, number>;
  declare readonly firstScreens: Table<FirstScreen, 'products'>;
  declare readonly lastAnswers: Table<LastAnswer, string>;

  /** A newer version of the app has upgraded the database, and this code may no longer touch it. */
  outdated = false;
  onOutdated: () => void = () => undefined;

  constructor(owner: Owner, options: DexieOptions = {}) {
    // "strict" makes a commit wait for the disk, so that "saved" survives a flat battery.
    super(deviceDbName(owner), {
      chromeTransactionDurability: 'strict',
      cache: 'disabled',
      ...options,
    });
    this.version(1).stores({
      outbox: '++seq, &id',
      rejections: 'id',
      tallies: 'productId',
      boxes: 'orderId',
      state: 'key',
      logos: 'id',
      channels: 'id',
      orders: 'id, status, version, number, external_id, closed_at',
      flags: 'id',
      calculations: 'id',
      tags: 'id',
      vendors: 'id',
      purchaseOrders: 'id',
      productChunks: 'key',
      recentProducts: 'id',
      firstScreens: 'key',
      lastAnswers: 'key',
    });

    this.on('versionchange', ({ newVersion }) => {
      if (!newVersion) return true;
      this.outdated = true;
      this.close({ disableAutoOpen: true });
      this.onOutdated();
      // Stops Dexie's own handler, which would let the next query reopen it.
      return false;
    });
  }

  get mirrorTables(): Table[] {
    return [
      this.state,
      this.logos,
      this.channels,
      this.orders,
      this.flags,
      this.calculations,
      this.tags,
      this.vendors,
      this.purchaseOrders,
      this.productChunks,
      this.recentProducts,
      this.firstScreens,
      this.lastAnswers,
    ];
  }

  /** Runs `work`, and once more on a fresh connection if it fails: browsers drop connections at times. */
  async withReconnect<Result>(work: () => Promise<Result>): Promise<Result> {
    try {
      return await work();
    } catch (error) {
      if (this.outdated) throw error;
      this.close({ disableAutoOpen: false });
      await this.open();
      return work();
    }
  }
}
