import { isOpen, OrderStatus } from './status.ts';

export const HOLD_REASONS = [
  'cancel_requested',
  'missing_address',
  'changed_after_packing',
  'flagged',
] as const;
export type HoldReason = (typeof HOLD_REASONS)[number];

export interface LocalState {
  status: OrderStatus;
  /** What the channel said last time. */
  channelStatus: OrderStatus | null;
  dispatched: boolean;
  /** In Check for one of our own reasons, which only a person releases. */
  held: boolean;
}

/** The status of a known order after its channel reports `reported`. */
export function statusAfterReport(
  local: LocalState,
  reported: OrderStatus,
  afterWait: OrderStatus,
): OrderStatus {
  if (reported === local.channelStatus) return local.status;
  const cameBack =
    local.status === OrderStatus.Returned || local.status === OrderStatus.PartiallyReturned;
  if (cameBack && reported === OrderStatus.Shipped) return local.status;
  if (!isOpen(reported)) return reported;

  // The channel says "unshipped", which must not undo what happened in the warehouse.
  const cancelledHere =
    local.status === OrderStatus.Cancelled && local.channelStatus !== OrderStatus.Cancelled;
  if (local.dispatched || local.held || cancelledHere) return local.status;
  if (local.status === OrderStatus.Packed && reported !== OrderStatus.Check) return local.status;
  if (local.status === OrderStatus.Waiting && reported === OrderStatus.Ready) return afterWait;
  return reported;
}

export interface HoldFacts {
  cancelRequested: boolean;
  needsAddress: boolean;
}

/** Reasons to put an order in Check that have not already put it there once. */
export function newHolds(facts: HoldFacts, raisedBefore: readonly HoldReason[]): HoldReason[] {
  const reasons: HoldReason[] = [];
  if (facts.cancelRequested) reasons.push('cancel_requested');
  if (facts.needsAddress) reasons.push('missing_address');
  return reasons.filter((reason) => !raisedBefore.includes(reason));
}
