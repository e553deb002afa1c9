import type { Table } from 'dexie';
import { BLOCK_FORMAT, BLOCK_SIZE } from '../domain/sync/product-block.ts';
import { MAX_PENDING_IDS } from '../domain/sync/limits.ts';
import { parsePageText } from '../domain/sync/page-text.ts';
import type { PullPage } from '../domain/wire/sync.ts';
import { CatchUp, type RowChanges } from './catch-up.ts';
import type { DeviceDb, OutboxEntry } from './device-db.ts';
import type { Device, SyncOutcome } from './device.ts';
import { emptyMirror } from './mirror.ts';
import { saveOrders } from './order-store.ts';
import { settleOutbox } from './outbox.ts';
import { saveProducts } from './product-store.ts';
import { failureOf } from './push.ts';

/** A pull that the network cut short goes on from its last page, or a long one might never finish. */
const interrupted = new WeakMap<Device, CatchUp>();

export type PullProgress = (productsSoFar: number) => void;

/** Brings the mirror up to date. Rows, cursor and outbox removals are written in one transaction. */
export async function pullChanges(device: Device, onProgress?: PullProgress): Promise<SyncOutcome> {
  const { db, transport, owner, clock } = device;
  const state = await db.state.get('mirror');
  const earlier = interrupted.get(device);
  const catchUp = earlier?.startsFrom(state) ? earlier : new CatchUp(state);
  interrupted.set(device, catchUp);

  for (;;) {
    const asked = await db.outbox.limit(MAX_PENDING_IDS).toArray();
    const pending = asked.map(({ id }) => id);
    const body = { ...owner, cursor: catchUp.cursor, pending, blockFormat: BLOCK_FORMAT };
    const sentAtMs = clock().getTime();
    const reply = await transport.call<PullPage>('POST', '/api/sync/pull', {
      body,
      parse: parsePageText,
    });
    if (reply.kind !== 'ok') return failureOf(reply);

    const page = reply.body;
    if (typeof page.cursor !== 'string') return { kind: 'unreachable' };
    catchUp.add(page);
    const { downloadId } = catchUp;
    if (downloadId !== undefined && page.productBlocks)
      device.announce({ kind: 'arriving', downloadId, blocks: page.productBlocks });
    if (page.more) {
      onProgress?.(catchUp.productBlocks.length * BLOCK_SIZE + catchUp.products.size);
      continue;
    }

    interrupted.delete(device);
    // The server reads its clock as the request arrives, so that is compared with when it was sent.
    const clockOffsetMs = Date.parse(page.serverTime) - sentAtMs;
    const written = await commit(db, catchUp, { page, asked, clockOffsetMs });
    const { news } = catchUp;
    if (written && news) device.announce(news);
    return { kind: 'synced', reset: written && catchUp.reset && state?.download !== undefined };
  }
}

interface LastPage {
  page: PullPage;
  /** The outbox entries whose receipts were asked for, as they stood before asking. */
  asked: OutboxEntry[];
  clockOffsetMs: number;
}

function commit(
  db: DeviceDb,
  catchUp: CatchUp,
  { page, asked, clockOffsetMs }: LastPage,
): Promise<boolean> {
  return db.transaction('rw', db.tables, async () => {
    const state = await db.state.get('mirror');
    if (!catchUp.startsFrom(state)) return false;

    const generation = catchUp.reset || !state ? await emptyMirror(db) : state.generation;
    await Promise.all([
      saveProducts(db, catchUp),
      saveRows(db.channels, catchUp.channels),
      saveOrders(db, catchUp.orders),
      saveRows(db.flags, catchUp.flags),
      saveRows(db.calculations, catchUp.calculations),
      saveRows(db.tags, catchUp.tags),
      saveRows(db.vendors, catchUp.vendors),
      saveRows(db.purchaseOrders, catchUp.purchaseOrders),
    ]);

    const { cursor, epoch, version, config, serverTime: syncedAt } = page;
    await db.state.put({
      key: 'mirror',
      generation,
      download: { cursor, epoch, version, config, clockOffsetMs, syncedAt },
    });
    await settleOutbox(db, page, asked);
    return true;
  });
}

async function saveRows<Row>(table: Table<Row, number>, changes: RowChanges<Row>): Promise<void> {
  if (changes.size === 0) return;
  await table.bulkPut([...changes.values()].filter((row) => row !== null));
  await table.bulkDelete([...changes.keys()].filter((id) => changes.get(id) === null));
}
