import { afterEach, expect, test, vi } from 'vitest';
import { addMessage, messages } from './messages.ts';

afterEach(() => vi.useRealTimers());

test('a message closes after 30 seconds, after its own number of them, or never', () => {
  vi.useFakeTimers();
  for (const autoClose of [true, 5, false])
    addMessage({ type: 'info', message: String(autoClose), autoClose });
  const after = (seconds) => (
    vi.advanceTimersByTime(seconds * 1000),
    messages.shown.map(({ secondsLeft }) => secondsLeft)
  );

  expect(after(4)).toEqual([26, 1, undefined]);
  expect(after(1)).toEqual([25, undefined]);
  expect(after(25)).toEqual([undefined]);
});
