import { afterEach, beforeEach, expect, test, vi } from 'vitest';
import { SyncLoop } from './sync-loop.ts';

beforeEach(() => vi.useFakeTimers({ now: 0 }));
afterEach(() => vi.useRealTimers());

function startLoop(drain) {
  const startedAt = [];
  const loop = new SyncLoop({
    drain: () => (startedAt.push(Date.now()), drain()),
    onOutcome: () => undefined,
    random: () => 1,
  });
  loop.kick();
  return { loop, gaps: () => startedAt.slice(1).map((at, index) => at - startedAt[index]) };
}

test('retries back off from 1 s to 30 s, and never stop', async () => {
  const { gaps } = startLoop(async () => ({ outcome: { kind: 'unreachable' }, waiting: true }));
  await vi.advanceTimersByTimeAsync(125_000);
  expect(gaps()).toEqual([1000, 2000, 4000, 8000, 16_000, 30_000, 30_000, 30_000]);
});

test('a drain that throws is retried like any other failure', async () => {
  const { gaps } = startLoop(() => Promise.reject(new Error('The disk is full.')));
  await vi.advanceTimersByTimeAsync(3000);
  expect(gaps()).toEqual([1000, 2000]);
});

test('any number of kicks during a drain cause one more, after it', async () => {
  const slow = () =>
    new Promise((resolve) =>
      setTimeout(resolve, 500, { outcome: { kind: 'synced' }, waiting: false }),
    );
  const { loop, gaps } = startLoop(slow);
  for (let kicks = 0; kicks < 5; kicks++) loop.kick();
  await vi.advanceTimersByTimeAsync(10_000);
  expect(gaps()).toHaveLength(1);

  loop.stop();
  await vi.advanceTimersByTimeAsync(100_000);
  expect(gaps()).toHaveLength(1);
});
