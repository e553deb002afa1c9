import { groupBy } from '../../../domain/collections.ts';
import { formatMoney, formatOptionalMoney, sumMoney } from '../../../domain/money.ts';
import { OrderStatus } from '../../../domain/orders/status.ts';
import { notFound } from '../../../domain/refusal.ts';
import type { Address, Order, OrderHash, OrderLine } from '../../../domain/wire/order.ts';
import { can, ownedBy, type ReadContext } from '../../context.ts';
import { fromJson, inBatches } from '../../db/columns.ts';
import type { Row } from '../../db/tables.ts';

export type OrderRow = Row<'orders'>;
export type LineRow = Row<'order_lines'>;
type Allocation = Pick<Row<'allocations'>, 'product_id' | 'per_unit' | 'short'>;

export async function orderRow(ctx: ReadContext, id: number): Promise<OrderRow> {
  const [row] = ownedBy(
    ctx,
    await ctx.db.selectFrom('orders').selectAll().where('id', '=', id).execute(),
  );
  if (!row) throw notFound('order');
  return row;
}

export function orderByExternalId(
  ctx: ReadContext,
  channelId: number,
  externalId: string,
): Promise<OrderRow | undefined> {
  return ctx.db
    .selectFrom('orders')
    .selectAll()
    .where('channel_id', '=', channelId)
    .where('external_id', '=', externalId)
    .executeTakeFirst();
}

export function lineRows(ctx: ReadContext, orderIds: number[]): Promise<LineRow[]> {
  return ctx.db
    .selectFrom('order_lines')
    .selectAll()
    .where('order_id', 'in', orderIds)
    .orderBy('id')
    .execute();
}

export function addressOf({ address }: OrderRow): Address | null {
  return address === null ? null : fromJson<Address>(address);
}

export function hashesOf({ hashes }: Pick<OrderRow, 'hashes'>): OrderHash[] {
  return fromJson(hashes);
}

export async function loadOrder(ctx: ReadContext, id: number): Promise<Order> {
  const [order] = await loadOrders(ctx, [id]);
  if (!order) throw notFound('order');
  return order;
}

/** Orders as the API and the mirror show them, less what this user may not see. */
export function loadOrders(ctx: ReadContext, ids: readonly number[]): Promise<Order[]> {
  const { db } = ctx;
  const byOrder = <Item extends { order_id: number }>(items: Item[]): Map<number, Item[]> =>
    groupBy(items, (item) => item.order_id);

  return inBatches(ids, async (batch) => {
    const rows = ownedBy(
      ctx,
      await db.selectFrom('orders').selectAll().where('id', 'in', batch).orderBy('id').execute(),
    );
    const lines = byOrder(await lineRows(ctx, batch));
    const notes = byOrder(
      await db
        .selectFrom('order_notes')
        .selectAll()
        .where('order_id', 'in', batch)
        .orderBy('id')
        .execute(),
    );
    const history = byOrder(
      await db
        .selectFrom('order_history')
        .selectAll()
        .where('order_id', 'in', batch)
        .orderBy('id')
        .execute(),
    );
    const allocations = groupBy(
      await db
        .selectFrom('allocations')
        .select(['order_line_id', 'product_id', 'per_unit', 'short'])
        .where('order_id', 'in', batch)
        .orderBy('id')
        .execute(),
      (allocation) => allocation.order_line_id,
    );

    // Spreading would copy every field of each order again, and a download has thousands.
    return rows.map((row) =>
      Object.assign(
        showOrder(ctx, row, lines.get(row.id) ?? [], allocations),
        { notes: (notes.get(row.id) ?? []).map(showNote) },
        showHistory(history.get(row.id) ?? []),
      ),
    );
  });
}

function showNote(row: Row<'order_notes'>): Order['notes'][number] {
  const { id, client_id, author_type, author, content, created_at } = row;
  return { id, client_id, author_type, author, content, created_at };
}

function showHistory(rows: Row<'order_history'>[]): Pick<Order, 'history' | 'events'> {
  return {
    history: rows.flatMap(({ event, status, author, at }) =>
      event === null ? { status, author, at } : [],
    ),
    events: rows.flatMap(({ event, author, at }) =>
      event === null ? [] : { text: event, author, at },
    ),
  };
}

function showOrder(
  ctx: ReadContext,
  row: OrderRow,
  lines: LineRow[],
  allocations: Map<number, Allocation[]>,
): Omit<Order, 'notes' | 'history' | 'events'> {
  const showValue = can(ctx, 'ValueView');
  const shown = lines.map((line) => showLine(line, showValue, allocations.get(line.id) ?? []));
  const buyer = {
    shippingAddress: addressOf(row),
    email: row.email,
    giftMessage: row.gift_message,
  };
  return {
    id: row.id,
    version: row.version,
    channel: row.channel_id,
    external_id: row.external_id,
    number: row.number,
    portal: row.portal,
    status: row.status,
    revision: row.revision,
    hold: row.hold,
    unpack_due: row.unpack_due === 1,
    unpaid: row.channel_status === OrderStatus.Waiting,
    short: shown.some((line) => line.short),
    currency: row.currency,
    subtotal: showValue ? formatMoney(sumMoney(lines.map((line) => line.total))) : undefined,
    line_count: lines.length,
    confirmation: row.confirmation,
    confirmation_error: row.confirmation_error,
    detail: {
      fulfilledBy: row.fulfilled_by,
      shippingMethod: row.shipping_method,
      pickUp: row.pick_up === 1,
      shipAfter: row.ship_after,
      shipBy: row.ship_by,
      gift: row.gift === 1,
      ...(can(ctx, 'PiiView') && buyer),
      shippingPaid: showValue ? formatOptionalMoney(row.shipping_paid) : undefined,
      tracking: fromJson(row.tracking),
      pii: Object.values(buyer).some((value) => value !== null),
      erased: row.erased_at !== null,
    },
    hashes: hashesOf(row),
    lines: shown,
    created_at: row.created_at,
    updated_at: row.updated_at,
    shipped_at: row.shipped_at,
    closed_at: row.closed_at,
  };
}

function showLine(line: LineRow, showValue: boolean, allocations: Allocation[]): OrderLine {
  const parts = allocations
    .filter((allocation) => allocation.product_id !== line.product_id)
    .map((allocation) => ({ product_id: allocation.product_id, quantity: allocation.per_unit }));
  const { id, product_id, locator, sku, title, quantity, cancelled, shipped, returned, restocked } =
    line;
  return {
    id,
    product_id,
    locator,
    sku,
    title,
    quantity,
    cancelled,
    shipped,
    returned,
    restocked,
    short: allocations.some((allocation) => allocation.short === 1),
    ...(parts.length > 0 && { parts }),
    personalisation: line.personalisation,
    virtual: line.is_virtual === 1,
    ...(showValue && { price: formatMoney(line.price), total: formatMoney(line.total) }),
  };
}
