/** A camera misses a code in some frames. One that is back within this time never left. */
const OUT_OF_SIGHT_MS = 1200;

/** Turns what a camera reads many times a second into one scan for each time a thing is shown to it. */
export class Sightings {
  readonly #lastSeenMs = new Map<string, number>();

  /** Codes that appear together are taken for one thing with two labels, and give one scan. */
  scanIn(codes: readonly string[], nowMs: number): string | undefined {
    const fresh = codes.find((code) => !this.#lastSeenMs.has(code));
    for (const code of codes) this.#lastSeenMs.set(code, nowMs);
    // Only a frame without the code can end its sighting, so a slow device never counts twice.
    for (const [code, seenMs] of this.#lastSeenMs)
      if (nowMs - seenMs > OUT_OF_SIGHT_MS) this.#lastSeenMs.delete(code);
    return fresh;
  }
}
