import { readFileSync } from 'node:fs';
import { setPriority } from 'node:os';
import { setTimeout } from 'node:timers/promises';

/** Two times below this count as alike, whatever their ratio. */
const UNNOTICED_MS = 100;

export function percentile(samples, share) {
  return samples.toSorted((a, b) => a - b)[Math.max(0, Math.ceil(share * samples.length) - 1)];
}

export const ms = (value) => `${Math.round(value).toLocaleString('en-US')} ms`;

export async function timed(work) {
  const startedAt = performance.now();
  await work();
  return performance.now() - startedAt;
}

/** How long each call of `ask` took, one after another for as long as `meanwhile` lasts. */
export async function answersDuring(meanwhile, ask, pauseMs = 0) {
  let going = true;
  const samples = [];
  async function keepAsking() {
    while (going) {
      samples.push(await timed(ask));
      await setTimeout(pauseMs);
    }
  }
  await Promise.all([meanwhile.finally(() => (going = false)), keepAsking()]);
  return samples;
}

export function fasterBy(measure, oursMs, baselineMs, target) {
  const ratio = baselineMs / oursMs;
  return {
    measure,
    ours: ms(oursMs),
    baseline: ms(baselineMs),
    result: `${ratio.toFixed(1)}x faster`,
    target: `${target}x`,
    met: ratio >= target,
  };
}

export function beside(measure, oursMs, baselineMs) {
  const result = `${(oursMs / baselineMs).toFixed(1)}x as long`;
  return { measure, ours: ms(oursMs), baseline: ms(baselineMs), result };
}

export function atMost(measure, oursMs, baselineMs, times) {
  const met = oursMs <= times * baselineMs;
  return { ...beside(measure, oursMs, baselineMs), target: `at most ${times}x`, met };
}

export function within(measure, oursMs, baselineMs, times) {
  const met = oursMs <= Math.max(times * baselineMs, UNNOTICED_MS);
  return { ...beside(measure, oursMs, baselineMs), target: `within ${times}x`, met };
}

export function under(measure, amount, limit, unit) {
  return {
    measure,
    ours: `${Math.round(amount)} ${unit}`,
    target: `under ${limit} ${unit}`,
    met: amount < limit,
  };
}

/** The most that a process has had resident, its share of the system's libraries included. Linux only. */
export function peakMegabytes(pid) {
  return Number(/VmHWM:\s+(\d+)/.exec(readFileSync(`/proc/${pid}/status`, 'utf8'))[1]) / 1024;
}

/** The processes that draw pages. A tab's workers run in its own. */
export async function rendererIds(context) {
  const session = await context.browser().newBrowserCDPSession();
  const { processInfo } = await session.send('SystemInfo.getProcessInfo');
  return processInfo.filter(({ type }) => type === 'renderer').map(({ id }) => id);
}

/** On Linux this is for their main threads alone. Only root may raise it. */
async function setPagePriority(page, priority) {
  if (process.getuid() !== 0) return;
  for (const id of await rendererIds(page.context())) setPriority(id, priority);
}

/**
 * The page's tasks of over 50 ms while `work` runs. It must not load another page. The page goes
 * first meanwhile, or its tasks would include their wait for a core that the server has.
 */
export async function longTasksDuring(page, work) {
  await setPagePriority(page, -15);
  await page.evaluate(() => {
    const seen = [];
    const observer = new PerformanceObserver((list) => seen.push(...list.getEntries()));
    observer.observe({ type: 'longtask' });
    globalThis.endWatch = () => {
      seen.push(...observer.takeRecords());
      observer.disconnect();
      return seen.map(({ duration }) => duration);
    };
  });
  await work();
  await setPagePriority(page, 0);
  return page.evaluate(() => globalThis.endWatch());
}

export function noLongTasks(during, tasksMs) {
  return {
    measure: `Tasks of the page over 50 ms during ${during}`,
    ours: tasksMs.length === 0 ? 'none' : `${tasksMs.length}, up to ${ms(Math.max(...tasksMs))}`,
    target: 'none',
    met: tasksMs.length === 0,
  };
}
