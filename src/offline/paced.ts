/** Calls that follow each other more closely than this are one burst. */
const BURST_MS = 250;
const GAP_RANGE = { firstMs: 50, longestMs: 1000 };

/**
 * Runs `work` at once for a call that comes alone, and ever less often during a burst of them.
 * The last call of a burst is always followed by a run.
 */
export function paced(work: () => void): () => void {
  let lastRunAtMs = -Infinity;
  let gapMs = 0;
  let isDue = false;

  function run(): void {
    isDue = false;
    lastRunAtMs = performance.now();
    work();
  }

  return () => {
    if (isDue) return;
    if (performance.now() - lastRunAtMs > BURST_MS) {
      gapMs = 0;
      return run();
    }
    gapMs = Math.min(Math.max(2 * gapMs, GAP_RANGE.firstMs), GAP_RANGE.longestMs);
    isDue = true;
    setTimeout(run, gapMs);
  };
}
