import { mergeValues } from './custom-values.ts';
import { COST_DECIMALS, formatOptionalMoney, parseMoney, PRICE_DECIMALS } from './money.ts';
import { judgeMove, statusAfterLeaving } from './orders/moves.ts';
import { productStatusFromWord } from './product-status.ts';
import { refusalOf, withDelivery } from './purchasing/delivery.ts';
import type { Instant } from './time.ts';
import type { Command } from './wire/mutations.ts';
import type { Order } from './wire/order.ts';
import type { Product } from './wire/product.ts';
import type { PurchaseOrder } from './wire/purchasing.ts';

/** A command that the server has not yet confirmed. */
export interface PendingCommand {
  command: Command;
  at: Instant;
  author: string;
}

export interface Subject {
  table: 'orders' | 'products';
  id: number;
}

type CommandSubject = Subject | { table: 'purchaseOrders'; id: number };

/** The one row that a command changes. */
export function subjectOf({ args }: Command): CommandSubject {
  if ('purchaseOrderId' in args) return { table: 'purchaseOrders', id: args.purchaseOrderId };
  return 'orderId' in args
    ? { table: 'orders', id: args.orderId }
    : { table: 'products', id: args.productId };
}

/** A confirmed order as it will be once the pending commands about it have been applied. */
export function overlayOrder(confirmed: Order, pending: readonly PendingCommand[]): Order {
  return about({ table: 'orders', id: confirmed.id }, pending).reduce(applyToOrder, confirmed);
}

export function overlayProduct(confirmed: Product, pending: readonly PendingCommand[]): Product {
  return about({ table: 'products', id: confirmed.id }, pending).reduce(applyToProduct, confirmed);
}

export function overlayPurchaseOrder(
  confirmed: PurchaseOrder,
  pending: readonly PendingCommand[],
): PurchaseOrder {
  return about({ table: 'purchaseOrders', id: confirmed.id }, pending).reduce(
    (order, { command, at }) =>
      command.name === 'purchaseOrder.receive' && !refusalOf(order, command.args)
        ? withDelivery(order, command.args, at)
        : order,
    confirmed,
  );
}

function about(row: CommandSubject, pending: readonly PendingCommand[]): PendingCommand[] {
  return pending.filter(({ command }) => {
    const subject = subjectOf(command);
    return subject.id === row.id && subject.table === row.table;
  });
}

function applyToOrder(order: Order, { command, at, author }: PendingCommand): Order {
  switch (command.name) {
    case 'order.setStatus': {
      if (judgeMove(order, command.args).kind !== 'move') return order;
      const status = command.args.to;
      return { ...order, status, history: [...order.history, { status, author, at }] };
    }
    case 'order.confirmLeft':
      if (order.shipped_at !== null) return order;
      return { ...order, status: statusAfterLeaving(order.status), shipped_at: at };
    case 'order.addNote': {
      const { client_id, content } = command.args;
      if (order.notes.some((note) => note.client_id === client_id)) return order;
      const note = { id: null, client_id, author_type: 'user' as const, author, content };
      return { ...order, notes: [...order.notes, { ...note, created_at: at }] };
    }
    case 'order.addTracking': {
      const { client_id, number, carrier } = command.args;
      if (order.detail.tracking.some((known) => known.number === number)) return order;
      const tracking = [...order.detail.tracking, { client_id, number, carrier }];
      return { ...order, detail: { ...order.detail, tracking } };
    }
    default:
      return order;
  }
}

function applyToProduct(product: Product, { command }: PendingCommand): Product {
  switch (command.name) {
    case 'stock.adjust':
      return withOnHand(product, product.on_hand + command.args.delta);
    case 'stock.count':
      // An estimate: only the server knows how many units were in packed boxes at the time.
      return withOnHand(product, command.args.count);
    case 'product.update':
      return withChanges(product, command.args.changes);
    default:
      return product;
  }
}

function withOnHand(product: Product, onHand: number): Product {
  if (product.components.length > 0) return product;
  return { ...product, on_hand: onHand, quantity: onHand - product.reserved };
}

export type QueuedChanges = Extract<Command, { name: 'product.update' }>['args']['changes'];

/** The product's own fields only. What calculators make of them comes from the server. */
export function withChanges(product: Product, changes: QueuedChanges): Product {
  const { sku, title, price, cost, status, threshold, zero_qty, properties, ...rest } = changes;
  const { vendor_id, vendor_code, pieceCost, ...others } = rest;
  const { cost_calc_id, base_calc_id, calc_fields, custom_fields, ...detail } = others;
  return {
    ...product,
    sku: sku ?? product.sku,
    title: title ?? product.title,
    status: (typeof status === 'string' ? productStatusFromWord(status) : status) ?? product.status,
    threshold: threshold ?? product.threshold,
    zero_qty: zero_qty ?? product.zero_qty,
    properties: properties ?? product.properties,
    detail: { ...product.detail, ...detail },
    ...(price !== undefined && { price: asAmount(price, PRICE_DECIMALS) }),
    ...(cost !== undefined && { cost: asAmount(cost, COST_DECIMALS) }),
    ...(pieceCost !== undefined && { pieceCost: asAmount(pieceCost, COST_DECIMALS) ?? undefined }),
    ...(vendor_id !== undefined && { vendor_id: vendor_id ?? undefined }),
    ...(vendor_code !== undefined && { vendor_code }),
    ...(cost_calc_id !== undefined && { cost_calc_id: cost_calc_id ?? undefined }),
    ...(base_calc_id !== undefined && { base_calc_id: base_calc_id ?? undefined }),
    ...(calc_fields && { calc_fields: mergeValues(product.calc_fields, calc_fields) }),
    ...(custom_fields && { custom_fields: mergeValues(product.custom_fields, custom_fields) }),
  };
}

function asAmount(typed: string | number | null, decimals: 2 | 3): string | null {
  return typed === null ? null : formatOptionalMoney(parseMoney(typed, decimals));
}
