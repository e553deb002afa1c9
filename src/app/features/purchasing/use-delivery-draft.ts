import { useApp } from '../../data/context.tsx';
import { useKept } from '../../state/kept.ts';

/** By line id: what is typed for it, and what it had received when its counting began. */
export type DeliveryDraft = Partial<Record<number, { typed: string; receivedBefore: number }>>;

/** A delivery that is being counted. It stays on the device until it is received or cancelled. */
export function useDeliveryDraft(
  orderId: number,
): [draft: DeliveryDraft, keep: (draft: DeliveryDraft) => void] {
  return useKept<DeliveryDraft>(`delivery:${useApp().workspace.db.name}:${orderId}`, {});
}
