import { sumOf } from '../collections.ts';
import { invalidField, Refusal } from '../refusal.ts';
import type { Instant } from '../time.ts';
import type { Delivery, PurchaseLine, PurchaseOrder } from '../wire/purchasing.ts';

/** Units of the line that have yet to arrive. */
export function outstanding(line: Pick<PurchaseLine, 'quantity' | 'received'>): number {
  return Math.max(0, line.quantity - line.received);
}

/** What one unit of the line puts on the shelf. */
export function stockIn({ products }: PurchaseLine): number {
  return sumOf(products, ({ quantity }) => quantity);
}

/** Why this delivery cannot be booked on the order as it stands, if it cannot. */
export function refusalOf(order: PurchaseOrder, delivery: Delivery): Refusal | undefined {
  if (order.completed_on !== null) {
    const items = delivery.lines.map(
      ({ lineId, quantity }) =>
        `${quantity} × ${order.lines.find(({ id }) => id === lineId)?.name ?? 'a removed line'}`,
    );
    const advice = `Reopen it to receive ${items.join(', ')}.`;
    return new Refusal('status_changed', `${order.po_number} has been completed. ${advice}`);
  }
  for (const [
    index,
    { lineId, quantity, receivedBefore, stockPerUnit },
  ] of delivery.lines.entries()) {
    const line = order.lines.find(({ id }) => id === lineId);
    if (!line) return new Refusal('not_found', `That line is not on ${order.po_number}.`);
    if (delivery.lines.findIndex((other) => other.lineId === lineId) !== index) {
      return invalidField(`lines.${index}.lineId`, 'That line is listed twice.');
    }
    if (line.received !== receivedBefore) {
      return new Refusal(
        'order_changed',
        `${line.name} now stands at ${line.received} of ${line.quantity} received, not ${receivedBefore}.`,
      );
    }
    if (stockPerUnit !== undefined && stockPerUnit !== stockIn(line)) {
      const message = `A unit of ${line.name} now brings ${stockIn(line)}, not ${stockPerUnit}.`;
      return new Refusal('order_changed', message);
    }
    if (line.received + quantity < 0) {
      const message = `Only ${line.received} of ${line.name} can be taken back.`;
      return invalidField(`lines.${index}.quantity`, message);
    }
    if (quantity > outstanding(line) && !delivery.allowExcess) {
      return new Refusal(
        'move_not_allowed',
        `That makes ${line.received + quantity} of ${line.name}, and ${line.quantity} were ordered. Receiving more needs a confirmation.`,
      );
    }
  }
  return undefined;
}

/** The order once an acceptable delivery has been booked. */
export function withDelivery(order: PurchaseOrder, delivery: Delivery, at: Instant): PurchaseOrder {
  const lines = order.lines.map((line) => {
    const arrived = delivery.lines.find(({ lineId }) => lineId === line.id);
    if (!arrived) return line;
    const received = line.received + arrived.quantity;
    const applied_at = received === 0 ? null : at;
    return { ...line, received, products: line.products.map((each) => ({ ...each, applied_at })) };
  });
  return { ...order, lines };
}
