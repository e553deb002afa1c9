import type { DexieOptions, Table } from 'dexie';
import { subjectOf } from '../domain/sync/overlay.ts';
import type { Instant } from '../domain/time.ts';
import type { Tag } from '../domain/wire/account.ts';
import type { Calculation } from '../domain/wire/calculation.ts';
import type { Channel } from '../domain/wire/channel.ts';
import type { VisibleConfig } from '../domain/wire/config.ts';
import type { Command } from '../domain/wire/mutations.ts';
import type { Order } from '../domain/wire/order.ts';
import type { Product } from '../domain/wire/product.ts';
import type { PurchaseOrder, Vendor } from '../domain/wire/purchasing.ts';
import type { RecipientFlag } from '../domain/wire/recipient.ts';
import {
  OUTBOX_STORES,
  OutboxDb,
  type LastPull,
  type Owner,
  type QueuedChange,
  type RejectedChange,
} from './outbox-db.ts';
import type { BoxProgress } from './packing-station/state.ts';

export type { Owner };
export type OutboxEntry = QueuedChange<Command>;
export type Rejection = RejectedChange<Command>;

/** JSON text, because IndexedDB stores one string many times faster than the objects in it. */
export interface ProductChunk {
  key: number;
  /** A `ProductBlock` as it arrived, or a list of products once changes have been folded in. */
  json: string;
}

/** A change not yet folded into its chunk. Without a product it is a deletion. */
export interface RecentProduct {
  id: number;
  product: Product | null;
}

/** The finished orders of one run of ids. IndexedDB's cost is for each record, and they are thousands. */
export interface OrderChunk {
  key: number;
  json: string;
  /** All that its orders are called. */
  numbers: string[];
  /** The newest of its orders'. */
  version: number;
  /** The earliest of its orders'. */
  closed_at: Instant | undefined;
}

export interface MirrorState {
  key: 'mirror';
  /** Changes whenever the mirror is cleared, so a download begun before that is dropped. */
  generation: string;
  /** Absent until the first download is complete. */
  download?: LastPull & { version: number; config: VisibleConfig; syncedAt: Instant };
}

/** The top of one view of the product list, shown while the index loads. */
export interface FirstScreen {
  key: string;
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
export class DeviceDb extends OutboxDb<Command> {
  declare readonly tallies: Table<Tally, number>;
  declare readonly boxes: Table<BoxProgress, number>;
  declare readonly state: Table<MirrorState, 'mirror'>;
  declare readonly logos: Table<{ id: number; dataUrl: string }, number>;
  declare readonly channels: Table<Channel, number>;
  declare readonly orders: Table<Order, number>;
  declare readonly orderChunks: Table<OrderChunk, number>;
  declare readonly flags: Table<RecipientFlag, number>;
  declare readonly calculations: Table<Calculation, number>;
  declare readonly tags: Table<Tag, number>;
  declare readonly vendors: Table<Vendor, number>;
  declare readonly purchaseOrders: Table<PurchaseOrder, number>;
  declare readonly productChunks: Table<ProductChunk, number>;
  declare readonly recentProducts: Table<RecentProduct, number>;
  declare readonly firstScreens: Table<FirstScreen, string>;
  declare readonly lastAnswers: Table<LastAnswer, string>;

  constructor(owner: Owner, options: DexieOptions = {}) {
    super(deviceDbName(owner), options);
    this.version(1).stores({
      ...OUTBOX_STORES,
      tallies: 'productId',
      boxes: 'orderId',
      logos: 'id',
      channels: 'id',
      orders: 'id, status, version, number, external_id, closed_at',
      orderChunks: 'key, *numbers, version, closed_at',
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
  }

  get orderTables(): Table[] {
    return [this.orders, this.orderChunks];
  }

  get mirrorTables(): Table[] {
    return [
      this.state,
      this.logos,
      this.channels,
      ...this.orderTables,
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

  subjectOf(command: Command): string {
    const { table, id } = subjectOf(command);
    return `${table}:${id}`;
  }
}
