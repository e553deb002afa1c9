import { outstanding, stockIn } from '../../../domain/purchasing/delivery.ts';
import type { Delivery, PurchaseLine } from '../../../domain/wire/purchasing.ts';

/** By line id: what is typed for it, and what it had received when its counting began. */
export type DeliveryDraft = Partial<Record<number, { typed: string; receivedBefore: number }>>;

export function isCount(typed: string): boolean {
  return /^(-?\d{1,6})?$/.test(typed.trim());
}

export function typedIn(draft: DeliveryDraft, { id }: PurchaseLine): string {
  return draft[id]?.typed ?? '';
}

export function countedIn(draft: DeliveryDraft, line: PurchaseLine): number {
  const typed = typedIn(draft, line);
  return isCount(typed) ? Number(typed) : 0;
}

export function withTyped(
  draft: DeliveryDraft,
  { id, received }: PurchaseLine,
  typed: string,
): DeliveryDraft {
  return { ...draft, [id]: { receivedBefore: received, ...draft[id], typed } };
}

/** The same counts, on top of what the lines have received by now. */
export function rebased(draft: DeliveryDraft, lines: readonly PurchaseLine[]): DeliveryDraft {
  return arrivedIn(draft, lines).reduce(
    (fresh, line) => withTyped(fresh, line, typedIn(draft, line)),
    {},
  );
}

export function arrivedIn(draft: DeliveryDraft, lines: readonly PurchaseLine[]): PurchaseLine[] {
  return lines.filter((line) => countedIn(draft, line) !== 0);
}

/** The lines of which more has arrived than was ordered. */
export function excessIn(draft: DeliveryDraft, lines: readonly PurchaseLine[]): PurchaseLine[] {
  return arrivedIn(draft, lines).filter((line) => countedIn(draft, line) > outstanding(line));
}

export function deliveryOf(draft: DeliveryDraft, lines: readonly PurchaseLine[]): Delivery {
  return {
    lines: arrivedIn(draft, lines).map((line) => ({
      lineId: line.id,
      quantity: countedIn(draft, line),
      receivedBefore: draft[line.id]?.receivedBefore ?? line.received,
      stockPerUnit: stockIn(line),
    })),
    allowExcess: excessIn(draft, lines).length > 0,
  };
}
