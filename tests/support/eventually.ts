import { setTimeout } from 'node:timers/promises';

/** Waits for set-up that finishes in the background. Assertions use `expect.poll` instead. */
export async function eventually(check, what = String(check)) {
  const giveUpAt = Date.now() + 60_000;
  for (;;) {
    const result = await check();
    if (result) return result;
    if (Date.now() > giveUpAt) throw new Error(`This never came true: ${what}`);
    await setTimeout(15);
  }
}

/** A promise that the test settles, to hold something open until it says so. */
export function gate() {
  let open;
  const opened = new Promise((resolve) => (open = resolve));
  return { open, opened };
}
