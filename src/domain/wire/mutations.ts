import { z } from 'zod';
import { tracking } from './order.ts';
import { productChanges } from './product.ts';
import { delivery } from './purchasing.ts';
import { count, id, instant, orderStatus, requiredText, text, units } from './scalars.ts';

const parcel = z.array(z.strictObject({ line_id: id, shipped: count }));

/** The commands that a device may queue, by name. A released name never changes its meaning. */
export const mutationSchemas = {
  'order.setStatus': z.strictObject({
    orderId: id,
    from: orderStatus,
    to: orderStatus,
    revision: z.int().optional(),
    /** With Shipped. It is kept for `order.confirmLeft`, in case the move is refused. */
    parcel: parcel.optional(),
  }),
  'order.confirmLeft': z.strictObject({ orderId: id, parcel: parcel.optional() }),
  'order.addNote': z.strictObject({
    orderId: id,
    client_id: z.guid(),
    content: requiredText(5000),
  }),
  'order.addTracking': z.strictObject({ orderId: id, client_id: z.guid(), ...tracking.shape }),
  'stock.adjust': z.strictObject({
    productId: id,
    delta: units.refine((delta) => delta !== 0, 'Give a difference other than 0.'),
    reason: text(500).default(''),
  }),
  'stock.count': z.strictObject({ productId: id, count, countedAt: instant }),
  'product.update': z.strictObject({ productId: id, changes: productChanges }),
  'purchaseOrder.receive': z.strictObject({ purchaseOrderId: id, ...delivery.shape }),
};

export type MutationName = keyof typeof mutationSchemas;

/** Arguments as the server's commands receive them. */
export type ParsedArgs<Name extends MutationName> = z.output<(typeof mutationSchemas)[Name]>;

/** A command as a device queues it. */
export type Command = {
  [Name in MutationName]: { name: Name; args: z.input<(typeof mutationSchemas)[Name]> };
}[MutationName];
