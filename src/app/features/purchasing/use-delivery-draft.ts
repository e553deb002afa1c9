import { useApp } from '../../data/context.tsx';
import { useKept } from '../../state/kept.ts';
import type { DeliveryDraft } from './delivery-draft.ts';

/** A delivery that is being counted. It stays on the device until it is received or cancelled. */
export function useDeliveryDraft(
  orderId: number,
): [draft: DeliveryDraft, keep: (draft: DeliveryDraft) => void] {
  return useKept<DeliveryDraft>(`delivery:${useApp().workspace.db.name}:${orderId}`, {});
}
