export interface BackoffRange {
  firstMs: number;
  longestMs: number;
}

/** Doubles with each failure. The jitter keeps devices that failed together from retrying together. */
export function backoffMs(failures: number, range: BackoffRange, random: number): number {
  const ceilingMs = Math.min(range.longestMs, range.firstMs * 2 ** Math.max(0, failures - 1));
  return Math.round(Math.max(range.firstMs, ceilingMs * (0.6 + 0.4 * random)));
}
