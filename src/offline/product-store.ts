import { byId, groupBy, unique } from '../domain/collections.ts';
import { overlayProduct } from '../domain/sync/overlay.ts';
import { blockKeyOf, productsIn, type ProductBlock } from '../domain/sync/product-block.ts';
import type { Product } from '../domain/wire/product.ts';
import type { CatchUp } from './catch-up.ts';
import type { DeviceDb, ProductChunk, RecentProduct } from './device-db.ts';

/** Up to here, writing a row each is cheaper than rewriting the chunks that they are scattered over. */
const MAX_RECENT_WRITE = 1000;
const CHUNKS_PER_READ = 24;

export function unpack(chunk: ProductChunk | undefined): Product[] {
  const content = JSON.parse(chunk?.json ?? '[]') as Product[] | ProductBlock;
  return Array.isArray(content) ? content : productsIn(content);
}

function applyChanges(
  products: Map<number, Product>,
  changes: Iterable<RecentProduct>,
): Map<number, Product> {
  for (const { id, product } of changes) {
    if (product === null) products.delete(id);
    else if (product.version >= (products.get(id)?.version ?? 0)) products.set(id, product);
  }
  return products;
}

/** Call inside a transaction over both product tables. */
export async function saveProducts(
  db: DeviceDb,
  { productBlocks, products }: CatchUp,
): Promise<void> {
  if (productBlocks.length > 0) {
    await db.productChunks.bulkPut(productBlocks);
    const keys = new Set(productBlocks.map(({ key }) => key));
    await dropRecent(db, (id) => keys.has(blockKeyOf(id)));
  }
  const rows = Array.from(products, ([id, product]) => ({ id, product }));
  if (rows.length > MAX_RECENT_WRITE) await writeIntoChunks(db, rows);
  else if (rows.length > 0) await db.recentProducts.bulkPut(rows);
}

async function writeIntoChunks(db: DeviceDb, rows: readonly RecentProduct[]): Promise<void> {
  const groups = [...groupBy(rows, ({ id }) => blockKeyOf(id))];
  const stored = await db.productChunks.bulkGet(groups.map(([key]) => key));
  const chunks = groups.map(([key, changes], index) => {
    const products = applyChanges(byId(unpack(stored[index])), changes);
    return { key, json: JSON.stringify([...products.values()]) };
  });
  await db.productChunks.bulkPut(chunks);
  const written = new Set(rows.map(({ id }) => id));
  await dropRecent(db, (id) => written.has(id));
}

/** Whatever writes a chunk calls this, so that a recent row is never older than its chunk. */
async function dropRecent(db: DeviceDb, isOutdated: (id: number) => boolean): Promise<void> {
  const ids = await db.recentProducts.toCollection().primaryKeys();
  await db.recentProducts.bulkDelete(ids.filter(isOutdated));
}

/** Moves recent changes into their chunks, a few at a time so that no transaction is long. */
export async function foldRecentProducts(db: DeviceDb): Promise<void> {
  for (let more = true; more;) {
    more = await db.transaction('rw', db.productChunks, db.recentProducts, async () => {
      const rows = await db.recentProducts.limit(25).toArray();
      if (rows.length > 0) await writeIntoChunks(db, rows);
      return rows.length > 0;
    });
  }
}

/** These products with the pending commands applied. One that does not exist is left out. */
export function readProducts(db: DeviceDb, ids: readonly number[]): Promise<Map<number, Product>> {
  return db.transaction('r', db.productChunks, db.recentProducts, db.outbox, async () => {
    const [recent, pending] = await Promise.all([
      db.recentProducts.bulkGet([...ids]),
      db.outbox.toArray(),
    ]);
    const wanted = new Set(ids.filter((_id, index) => recent[index] === undefined));
    const chunks = await db.productChunks.bulkGet(unique([...wanted].map(blockKeyOf)));
    const folded = byId(chunks.flatMap(unpack).filter(({ id }) => wanted.has(id)));
    const confirmed = applyChanges(
      folded,
      recent.filter((row) => row !== undefined),
    );
    return byId([...confirmed.values()].map((product) => overlayProduct(product, pending)));
  });
}

/**
 * Every confirmed product, a chunk at a time, so that a caller need not hold them all. One that
 * changes meanwhile comes once, in either state.
 */
export async function* readAllProducts(db: DeviceDb): AsyncGenerator<Product[]> {
  const recent = await db.recentProducts.toArray();
  const changed = new Set(recent.map(({ id }) => id));
  const after = (key: number): Promise<ProductChunk[]> =>
    db.productChunks.where('key').above(key).limit(CHUNKS_PER_READ).toArray();

  let chunks = await after(-1);
  for (let last = chunks.at(-1); last; last = chunks.at(-1)) {
    for (const chunk of chunks) yield unpack(chunk).filter(({ id }) => !changed.has(id));
    chunks = await after(last.key);
  }
  yield recent.flatMap(({ product }) => product ?? []);
}
