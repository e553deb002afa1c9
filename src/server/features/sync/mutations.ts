import { Refusal } from '../../../domain/refusal.ts';
import {
  mutationSchemas,
  type MutationName,
  type ParsedArgs,
} from '../../../domain/wire/mutations.ts';
import { parseInput } from '../../../domain/wire/scalars.ts';
import type { Mutation } from '../../../domain/wire/sync.ts';
import type { WriteContext } from '../../context.ts';
import { addOrderNote, addTracking, setOrderStatus } from '../orders/commands.ts';
import { confirmOrderLeft } from '../orders/line-commands.ts';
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

export function requireCommand<Name extends string>(
  handlers: Record<Name, unknown>,
  name: string,
): Name {
  if (Object.hasOwn(handlers, name)) return name as Name;
  throw new Refusal('unknown_command', `This server has no command named ${JSON.stringify(name)}.`);
}

export async function runMutation(ctx: WriteContext, mutation: Mutation): Promise<void> {
  await requireSameEpoch(ctx, mutation.epoch);
  const name = requireCommand(HANDLERS, mutation.name);
  // The table above pairs each name with its own arguments, which the compiler cannot follow here.
  const handle = HANDLERS[name] as Handler<MutationName>;
  await handle(ctx, parseInput(mutationSchemas[name], mutation.args ?? {}, 'args'));
}

/** After a restore an id may belong to another order or product than the device meant. */
async function requireSameEpoch(ctx: WriteContext, epoch: string | undefined): Promise<void> {
  if (epoch === undefined) return;
  const account = await ctx.db
    .selectFrom('accounts')
    .select('epoch')
    .where('id', '=', ctx.accountId)
    .executeTakeFirstOrThrow();
  if (account.epoch === epoch) return;
  throw new Refusal(
    'restored',
    'The server was restored from a backup after this change was made.',
  );
}
