import { addAbortListener, setMaxListeners } from 'node:events';

export function whenAborted(signal: AbortSignal): Promise<unknown> {
  return new Promise((resolve) => addAbortListener(signal, resolve));
}

/**
 * Lends `work` a signal that aborts when any of these does. `AbortSignal.any` would do, but on
 * Node 20 it leaves a little behind in each long-lived signal, for every job ever run.
 */
export async function withAnySignal<Result>(
  signals: readonly AbortSignal[],
  work: (signal: AbortSignal) => Promise<Result>,
): Promise<Result> {
  const any = new AbortController();
  setMaxListeners(0, any.signal);
  const follow = (): void => {
    const first = signals.find(({ aborted }) => aborted);
    if (first) any.abort(first.reason);
  };
  follow();
  for (const signal of signals) signal.addEventListener('abort', follow);
  try {
    return await work(any.signal);
  } finally {
    for (const signal of signals) signal.removeEventListener('abort', follow);
  }
}
