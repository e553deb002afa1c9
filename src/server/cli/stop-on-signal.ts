import { constants } from 'node:os';
import type { RunningServer } from '../start.ts';

const SIGNALS = ['SIGINT', 'SIGTERM'] as const;
/** Ctrl+C reaches us from the terminal, and again from npm, which passes it on. */
const ECHO_MS = 500;

/** The first signal stops the server in good order. A second ends the process at once. */
export function stopOnSignal({ stop, services: { log } }: RunningServer): void {
  let first: { signal: NodeJS.Signals; atMs: number } | undefined;

  function onSignal(signal: NodeJS.Signals): void {
    if (first) {
      if (signal === first.signal && performance.now() - first.atMs < ECHO_MS) return;
      process.exit(128 + constants.signals[signal]);
    }
    first = { signal, atMs: performance.now() };
    log.info({ signal }, 'stopping');
    stop().catch((error: unknown) => {
      log.error({ err: error }, 'could not stop in good order');
      process.exit(1);
    });
  }
  for (const signal of SIGNALS) process.on(signal, onSignal);
}
