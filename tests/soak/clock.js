/** Minutes of polling, pacing and backing off then pass in seconds. */
const SPEED = 60;

/** A fast clock, which reads the same in every process that knows when it began. */
export function fastClock(beganMs) {
  return () => new Date(beganMs + (Date.now() - beganMs) * SPEED);
}
