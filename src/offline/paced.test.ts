import { afterEach, beforeEach, expect, test, vi } from 'vitest';
import { paced } from './paced.ts';

beforeEach(() => vi.useFakeTimers({ now: 0 }));
afterEach(() => vi.useRealTimers());

function callEvery(intervalMs, count, call) {
  for (let made = 0; made < count; made++) {
    call();
    vi.advanceTimersByTime(intervalMs);
  }
}

test('calls that come alone run at once', () => {
  const runs = [];
  const call = paced(() => runs.push(Date.now()));
  callEvery(300, 3, call);
  expect(runs).toEqual([0, 300, 600]);
});

test('a burst slows to a run a second, ends with a run, and is then forgotten', () => {
  const runs = [];
  const call = paced(() => runs.push(Date.now()));
  callEvery(10, 400, call);
  vi.advanceTimersByTime(2000);
  call();
  expect(runs).toEqual([0, 60, 160, 360, 760, 1560, 2560, 3560, 4560, 6000]);
});
