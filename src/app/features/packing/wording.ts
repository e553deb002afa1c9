import { sumOf } from '../../../domain/collections.ts';
import { wasPackedBeforeHold } from '../../../domain/orders/closed-box.ts';
import { isDispatched, PENDING_STATUSES } from '../../../domain/orders/status.ts';
import { isComplete, unitsMissing } from '../../../domain/packing/box.ts';
import { orderIdOnSlip } from '../../../domain/packing/codes.ts';
import type { Bench, Feedback } from '../../../offline/packing-station/state.ts';
import { countOf, formatCount } from '../../format.ts';
import type { Sound } from '../../ui/beep.ts';
import { whyNotPackable } from './box-advice.ts';

/** The sound and the colour go by the same name. A neutral message is silent. */
export interface Message {
  tone: Sound | 'neutral';
  title: string;
  text: string;
}

const message = (tone: Message['tone'], title: string, text: string): Message => ({
  tone,
  title,
  text,
});

function whatIsLeft({ box }: Bench): string {
  const extra = sumOf(box.items, ({ count, quantity }) => Math.max(0, count - quantity));
  const missing = unitsMissing(box);
  if (extra > 0) return `Take ${countOf(extra, 'item')} out of the box, and press −.`;
  return missing > 0 ? `${countOf(missing, 'item')} to scan.` : 'Press Mark packed to finish.';
}

function whatToDoWith({ order, box, progress }: Bench): string {
  if (progress.steps.length === 0 || PENDING_STATUSES.includes(order.status))
    return 'Set it aside.';
  // A full box may be the very one that shipped.
  return isDispatched(order.status) && isComplete(box)
    ? 'If yours is a second box, put the items back.'
    : 'Put the items back.';
}

interface Context {
  /** What a code that did not belong turned out to be, once the catalogue has said. */
  scannedName: string | undefined;
  flagged: boolean;
}

export function messageFor(
  feedback: Feedback,
  bench: Bench | undefined,
  context: Context,
): Message {
  const { scannedName } = context;
  switch (feedback.kind) {
    case 'choose':
      return message('warning', 'Several orders have that number', 'Choose one below.');
    case 'unknown-order':
      if (scannedName !== undefined)
        return message('danger', 'Scan a slip first', `${scannedName} is an item, not an order.`);
      return message(
        'danger',
        'No such order',
        orderIdOnSlip(feedback.code)
          ? 'That slip is not among the orders on this device. A new order arrives with the next sync.'
          : `${feedback.code} is not among the orders on this device.`,
      );
    case 'failed':
      return message('danger', 'Not counted', 'This device could not read its orders. Reload.');
    case 'not-saved':
      return message('danger', 'Not saved', "The order's status did not change. Try again.");
    default:
      return bench
        ? messageAbout(bench, feedback, context)
        : message('neutral', 'Scan a packing slip', 'Then scan each item as it goes in the box.');
  }
}

function messageAbout(
  bench: Bench,
  feedback: Feedback,
  { scannedName, flagged }: Context,
): Message {
  const { order, box } = bench;
  const name = `Order ${order.number}`;
  switch (feedback.kind) {
    case 'right':
    case 'recounted': {
      const { key, title } = feedback.item;
      const item = box.items.find((each) => each.key === key);
      const count = item ? `${formatCount(item.count)} of ${formatCount(item.quantity)}` : 'a pack';
      const text = `${title}. ${whatIsLeft(bench)}`;
      return feedback.kind === 'right'
        ? message('success', `Right: ${count}`, text)
        : message('info', `Now ${count}`, text);
    }
    case 'too-many': {
      const { title, quantity } = feedback.item;
      const text = `Leave this one out. The order needs only ${formatCount(quantity)} × ${title}.`;
      return message('warning', 'Too many', text);
    }
    case 'wrong':
      return message(
        'danger',
        'Wrong item',
        `Leave it out. ${scannedName ?? feedback.code} is not in this order.`,
      );
    case 'unfinished':
      return message(
        'warning',
        `${name} is not finished`,
        `${whatIsLeft(bench)} To set it aside, scan the other order again.`,
      );
    case 'done':
      return message('done', `Done: ${order.number} is packed`, 'Scan the next slip.');
    case 'stop':
      return message(
        'danger',
        `Do not pack ${order.number}`,
        `${whyNotPackable(order)} ${whatToDoWith(bench)}`,
      );
    case 'changed':
      return message('warning', `${name} has just changed`, whatIsLeft(bench));
    case 'undone':
      return message('info', 'Undone', whatIsLeft(bench));
    default:
      if (wasPackedBeforeHold(order))
        return message('warning', name, `Find its box first. ${whatIsLeft(bench)}`);
      return flagged || order.notes.length > 0
        ? message(
            'warning',
            name,
            `Read the ${flagged ? 'flag' : 'note'} below first. ${whatIsLeft(bench)}`,
          )
        : message('info', name, whatIsLeft(bench));
  }
}
