/** Runs `work` now and then again `everyMs` after each run ends. Returns what stops it. */
export function repeat(
  everyMs: number,
  work: () => Promise<void>,
  onError: (error: unknown) => void,
): () => Promise<void> {
  let timer: NodeJS.Timeout | undefined;
  let stopped = false;
  let running = Promise.resolve();

  function turn(): void {
    running = work()
      .catch(onError)
      .then(() => {
        if (!stopped) timer = setTimeout(turn, everyMs);
      });
  }
  turn();

  return () => {
    stopped = true;
    clearTimeout(timer);
    return running;
  };
}
