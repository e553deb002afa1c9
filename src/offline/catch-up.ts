import type { Tag } from '../domain/wire/account.ts';
import type { Calculation } from '../domain/wire/calculation.ts';
import type { Channel } from '../domain/wire/channel.ts';
import type { Order } from '../domain/wire/order.ts';
import type { Product } from '../domain/wire/product.ts';
import type { PurchaseOrder, Vendor } from '../domain/wire/purchasing.ts';
import type { RecipientFlag } from '../domain/wire/recipient.ts';
import type { PulledBlock, PullPage, SyncedTable } from '../domain/wire/sync.ts';
import type { MirrorState } from './device-db.ts';
import type { ProductNews } from './device.ts';
import { newUuid } from './uuid.ts';

/** The newest state of each changed row. Null is a deletion. */
export type RowChanges<Row> = Map<number, Row | null>;

const TABLES: readonly SyncedTable[] = [
  'channels',
  'products',
  'orders',
  'vendors',
  'purchaseOrders',
  'calculations',
  'flags',
  'tags',
];

/** The pages of one pull, gathered in memory until the last one makes them a consistent whole. */
export class CatchUp {
  readonly channels: RowChanges<Channel> = new Map();
  readonly products: RowChanges<Product> = new Map();
  readonly orders: RowChanges<Order> = new Map();
  readonly calculations: RowChanges<Calculation> = new Map();
  readonly flags: RowChanges<RecipientFlag> = new Map();
  readonly tags: RowChanges<Tag> = new Map();
  readonly vendors: RowChanges<Vendor> = new Map();
  readonly purchaseOrders: RowChanges<PurchaseOrder> = new Map();
  /** Older than any of `products` that lies in one. */
  readonly productBlocks: PulledBlock[] = [];
  /** Set if this is a full download. */
  downloadId: string | undefined;
  cursor: string | undefined;
  readonly #base: MirrorState | undefined;

  constructor(base: MirrorState | undefined) {
    this.#base = base;
    this.cursor = base?.download?.cursor;
  }

  /** False once the mirror has been cleared, or moved on by another tab. */
  startsFrom(state: MirrorState | undefined): boolean {
    return (
      state?.generation === this.#base?.generation &&
      state?.download?.cursor === this.#base?.download?.cursor
    );
  }

  /** Whether these rows replace the mirror instead of adding to it. */
  get reset(): boolean {
    return this.downloadId !== undefined;
  }

  /** What to announce once this has been stored. */
  get news(): ProductNews | undefined {
    const { downloadId } = this;
    const [ids, blockCount] = [[...this.products.keys()], this.productBlocks.length];
    if (downloadId !== undefined) return { kind: 'replaced', downloadId, blockCount, ids };
    if (blockCount > 0) return { kind: 'many-changed' };
    return ids.length > 0 ? { kind: 'changed', ids } : undefined;
  }

  add(page: PullPage): void {
    if (page.reset) {
      this.downloadId = newUuid();
      for (const table of TABLES) this[table].clear();
      this.productBlocks.length = 0;
    }
    this.productBlocks.push(...(page.productBlocks ?? []));
    for (const table of TABLES) {
      const changes: RowChanges<{ id: number }> = this[table];
      for (const row of page[table]) changes.set(row.id, row);
    }
    for (const { table, id } of page.deletions) this[table].set(id, null);
    this.cursor = page.cursor;
  }
}
