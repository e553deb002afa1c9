import { judgeMove, reopensWithoutAddress } from '../orders/moves.ts';
import { afterLeaving } from '../orders/parcel.ts';
import { isOpen, OrderStatus } from '../orders/status.ts';
import { withChanges } from '../products/changes.ts';
import { refusalOf, withDelivery } from '../purchasing/delivery.ts';
import type { Instant } from '../time.ts';
import type { Command } from '../wire/mutations.ts';
import type { Order } from '../wire/order.ts';
import type { Product } from '../wire/product.ts';
import type { PurchaseOrder } from '../wire/purchasing.ts';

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
      const isHeld = reopensWithoutAddress(order, command.args.to);
      const status = isHeld ? OrderStatus.Check : command.args.to;
      const hold = isHeld ? 'missing_address' : order.hold;
      return { ...order, status, hold, history: [...order.history, { status, author, at }] };
    }
    case 'order.confirmLeft': {
      if (order.shipped_at !== null) return order;
      const after = afterLeaving(order, command.args.parcel);
      return { ...order, ...after, shipped_at: isOpen(after.status) ? null : at };
    }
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
      // An estimate: only the server knows what has moved since the count.
      return withOnHand(product, command.args.count + (product.packed ?? 0));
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
