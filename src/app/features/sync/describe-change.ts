import { ORDER_STATUS_NAMES, OrderStatus } from '../../../domain/orders/status.ts';
import type { Command } from '../../../domain/wire/mutations.ts';
import type { Rejection } from '../../../offline/device-db.ts';
import { formatDelta } from '../../format.ts';

/** What a command does, with whatever was typed, so that a rejected one can be entered again. */
export function describeCommand({ name, args }: Command): string {
  switch (name) {
    case 'order.setStatus':
      return `Mark ${ORDER_STATUS_NAMES[args.to]}`;
    case 'order.confirmLeft':
      return 'Record that the parcel left';
    case 'order.addNote':
      return `Add the note "${args.content}"`;
    case 'order.addTracking':
      return `Add tracking number ${args.number}`;
    case 'stock.adjust':
      return `Adjust stock by ${formatDelta(args.delta)}`;
    case 'stock.count':
      return `Count of ${args.count}`;
    case 'purchaseOrder.receive':
      return `Receive ${args.lines.map(({ quantity }) => formatDelta(quantity)).join(', ')}`;
    case 'product.update': {
      const changes = Object.entries(args.changes).map(
        ([field, value]) => `${field} to ${JSON.stringify(value)}`,
      );
      return `Change ${changes.join(', ')}`;
    }
  }
}

/** A refused Shipped may come after the parcel has gone. Its stock then still has to be posted. */
export function mayHaveLeft({ command, code }: Rejection): boolean {
  return (
    command.name === 'order.setStatus' &&
    command.args.to === OrderStatus.Shipped &&
    code !== 'restored'
  );
}

/** The id of the order, if it was refused as Packed: a closed box for it is then standing somewhere. */
export function refusedBox({ command, code }: Rejection): number | undefined {
  if (command.name !== 'order.setStatus' || code === 'restored') return undefined;
  const { orderId, from, to } = command.args;
  return from === OrderStatus.Ready && to === OrderStatus.Packed ? orderId : undefined;
}

export function adviceFor(rejection: Rejection): string {
  const { command, code } = rejection;
  if (code === 'restored') return 'Check whether it is still needed, and if so make it again.';
  if (command.name === 'purchaseOrder.receive')
    return 'None of this receipt went into stock. Check the delivery against the order as it is now.';
  if (code === 'order_changed')
    return 'Open the box and check it against the order as it is now. Print the slip again.';
  if (mayHaveLeft(rejection)) return 'If the parcel is still here, hold it back.';
  if (command.name === 'order.setStatus' && command.args.to === OrderStatus.Packed)
    return 'Set the box aside, and look at the order before it ships.';
  return 'Nothing was changed.';
}
