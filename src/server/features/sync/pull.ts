import { visibleConfig } from '../../../domain/accounts/config.ts';
import { BLOCK_FORMAT, BLOCK_SIZE } from '../../../domain/sync/product-block.ts';
import { CLOSED_ORDER_WINDOW_MS } from '../../../domain/sync/limits.ts';
import { addMs } from '../../../domain/time.ts';
import type { PulledBlock, PullPage, PullRequest, SyncedTable } from '../../../domain/wire/sync.ts';
import type { ReadContext } from '../../context.ts';
import { inBatches } from '../../db/columns.ts';
import { sha256 } from '../../secrets.ts';
import { loadConfig } from '../accounts/config.ts';
import { loadChannels } from '../channels/queries.ts';
import { loadOrders } from '../orders/queries.ts';
import { loadCalculations } from '../pricing/queries.ts';
import { visibleCalcFields } from '../products/custom-values.ts';
import { loadProducts } from '../products/queries.ts';
import { loadPurchaseOrders } from '../purchasing/queries.ts';
import { loadFlags } from '../recipients/queries.ts';
import { listTags } from '../tags/queries.ts';
import { loadVendors } from '../vendors/queries.ts';
import { blocksAfter, needsBlocks } from './blocks.ts';
import { changesAfter, type Change, type Source } from './changes.ts';
import { decodeCursor, encodeCursor, isMidway, type Cursor } from './cursor.ts';
import { findReceipts } from './receipts.ts';

/** Nearly every pull fits in one such page. A longer one is never the last, so it can be made ahead of its call. */
export const SHORT_PAGE_SIZE = 500;

type Rows = Pick<PullPage, SyncedTable | 'deletions'>;

/** One page of what changed after the cursor. The context must be a single snapshot. */
export async function pullPage(
  ctx: ReadContext,
  request: PullRequest,
  pageSize: number,
): Promise<PullPage> {
  const account = await ctx.db
    .selectFrom('accounts')
    .select(['version', 'epoch', 'tombstone_floor'])
    .where('id', '=', ctx.accountId)
    .executeTakeFirstOrThrow();
  const config = await loadConfig(ctx);
  const filters = [ctx.actor.permissions.toSorted(), visibleCalcFields(ctx, config)];
  const access = sha256(JSON.stringify(filters)).slice(0, 16);

  const given = decodeCursor(request.cursor ?? '');
  const usable =
    given?.epoch === account.epoch &&
    given.access === access &&
    given.version <= account.version &&
    Math.max(given.version - (given.within ? 1 : 0), given.floor) >= account.tombstone_floor;
  const cursor: Cursor = usable
    ? given
    : { epoch: account.epoch, access, floor: account.version, version: 0 };

  const readsBlocks = request.blockFormat === BLOCK_FORMAT;
  if (readsBlocks && !isMidway(cursor) && (await needsBlocks(ctx, cursor)))
    cursor.blocks = { upTo: account.version, next: 0 };
  const { productBlocks, changes, next } = await advance(ctx, cursor, pageSize);
  const { epoch, version } = account;

  return {
    reset: !usable,
    more: next !== undefined,
    cursor: encodeCursor(next ?? { epoch, access, floor: cursor.floor, version }),
    epoch,
    version,
    serverTime: ctx.now,
    config: visibleConfig(config, ctx.actor),
    productBlocks,
    ...(await rowsFor(ctx, changes, cursor.floor)),
    receipts: next ? [] : await findReceipts(ctx, request.pending),
  };
}

interface Step {
  productBlocks: PulledBlock[] | undefined;
  changes: Change[];
  /** Where the next page starts, unless this is the last. */
  next: Cursor | undefined;
}

/** Any blocks come first, and then whatever they do not cover. */
async function advance(ctx: ReadContext, from: Cursor, pageSize: number): Promise<Step> {
  let cursor = from;
  let productBlocks: PulledBlock[] | undefined;
  if (from.blocks?.next !== undefined) {
    const start = { version: from.version, next: from.blocks.next };
    const { blocks, next } = await blocksAfter(ctx, start, Math.ceil(pageSize / BLOCK_SIZE));
    productBlocks = blocks;
    cursor = { ...from, blocks: { ...from.blocks, next } };
    if (next !== undefined) return { productBlocks, changes: [], next: cursor };
  }

  const found = await changesAfter(ctx, cursor, pageSize + 1);
  const changes = found.slice(0, pageSize);
  const last = found.length > SHORT_PAGE_SIZE ? changes.at(-1) : undefined;
  return {
    productBlocks,
    changes,
    next: last && { ...cursor, version: last.version, within: [last.rank, last.id] },
  };
}

async function rowsFor(ctx: ReadContext, changes: readonly Change[], floor: number): Promise<Rows> {
  const idsIn = (table: Source): number[] =>
    changes.filter((change) => change.table === table).map(({ id }) => id);

  const tombstones = await inBatches(idsIn('tombstones'), (ids) =>
    ctx.db
      .selectFrom('tombstones')
      .select(['table_name as table', 'row_id as id', 'version'])
      .where('id', 'in', ids)
      .execute(),
  );
  // An order that closed while a device was away for over a month must still leave its mirror.
  const longClosed = await inBatches(idsIn('orders'), (ids) =>
    ctx.db
      .selectFrom('orders')
      .select(['id', 'version'])
      .where('id', 'in', ids)
      .where('closed_at', '<', addMs(ctx.now, -CLOSED_ORDER_WINDOW_MS))
      .execute(),
  );
  const tooOld = new Set(longClosed.map(({ id }) => id));
  const gone = [
    ...tombstones,
    ...longClosed.map((order) => ({ ...order, table: 'orders' as const })),
  ];

  const calculationIds = idsIn('calculations');
  const calculations = calculationIds.length > 0 ? await loadCalculations(ctx) : [];
  const tagIds = new Set(idsIn('tags'));
  const tags = tagIds.size > 0 ? await listTags(ctx) : [];

  return {
    channels: await loadChannels(ctx, idsIn('channels')),
    products: await loadProducts(ctx, idsIn('products')),
    orders: await loadOrders(
      ctx,
      idsIn('orders').filter((id) => !tooOld.has(id)),
    ),
    flags: await loadFlags(ctx, idsIn('recipient_flags')),
    vendors: await loadVendors(ctx, idsIn('vendors')),
    purchaseOrders: await loadPurchaseOrders(ctx, idsIn('purchase_orders')),
    calculations: calculations.filter(({ id }) => calculationIds.includes(id)),
    tags: tags.filter(({ id }) => tagIds.has(id)),
    deletions: gone
      .filter(({ version }) => version > floor)
      .map(({ table, id }) => ({ table, id })),
  };
}
