import { ProductStatus } from '../products/status.ts';

export interface Sellable {
  status: ProductStatus;
  quantity: number;
  zero_qty: number;
}

export interface QuantityLimits {
  buffer: number;
  channelMax: number | null;
  listingMax: number | null;
}

/** The quantity that a channel is told it may sell. */
export function channelQuantity(product: Sellable, limits: QuantityLimits): number {
  if (product.status !== ProductStatus.Active || product.quantity <= product.zero_qty) return 0;
  const cap = limits.listingMax ?? limits.channelMax ?? Infinity;
  return Math.max(0, Math.min(product.quantity - limits.buffer, cap));
}

/** Shares what is on hand among claims, first come first served. Returns each claim's shortfall. */
export function shortfalls(onHand: number, claims: readonly number[]): number[] {
  let left = Math.max(0, onHand);
  return claims.map((claim) => {
    const covered = Math.min(claim, left);
    left -= covered;
    return claim - covered;
  });
}
