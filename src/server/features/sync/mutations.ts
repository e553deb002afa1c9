import { Refusal } from '../../../domain/refusal.ts';
import {
  mutationSchemas,
  type MutationName,
  type ParsedArgs,
} from '../../../domain/wire/mutations.ts';
import { parseInput } from '../../../domain/wire/scalars.ts';
import type { WriteContext } from '../../context.ts';
import { addOrderNote, addTracking, confirmOrderLeft, setOrderStatus } from '../orders/commands.ts';
import { updateProduct } from '../products/commands.ts';
import { receiveDelivery } from '../purchasing/receive.ts';
import { adjustStock, countStock } from '../stock/commands.ts';

type Handler<Name extends MutationName> = (
  ctx: WriteContext,
  args: ParsedArgs<Name>,
) => Promise<void>;

const HANDLERS: { [Name in MutationName]: Handler<Name> } = {
  'order.setStatus': setOrderStatus,
  'order.confirmLeft': confirmOrderLeft,
  'order.addNote': addOrderNote,
  'order.addTracking': addTracking,
  'stock.adjust': adjustStock,
  'stock.count': countStock,
  'product.update': (ctx, { productId, changes }) => updateProduct(ctx, productId, changes),
  'purchaseOrder.receive': receiveDelivery,
};

function isKnown(name: string): name is MutationName {
  return Object.hasOwn(HANDLERS, name);
}

export async function runMutation(ctx: WriteContext, name: string, args: unknown): Promise<void> {
  if (!isKnown(name))
    throw new Refusal(
      'unknown_command',
      `This server has no command named ${JSON.stringify(name)}.`,
    );
  // The table above pairs each name with its own arguments, which the compiler cannot follow here.
  const handle = HANDLERS[name] as Handler<MutationName>;
  await handle(ctx, parseInput(mutationSchemas[name], args ?? {}, 'args'));
}
