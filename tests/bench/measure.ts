import { existsSync, readFileSync } from 'node:fs';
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

/** One of a process's memory figures. Linux only. */
function megabytes(pid, name) {
  const status = readFileSync(`/proc/${pid}/status`, 'utf8');
  return Number(new RegExp(`${name}:\\s+(\\d+)`).exec(status)[1]) / 1024;
}

/** The most that a process has had resident, its share of the system's libraries included. */
export const peakMegabytes = (pid) => megabytes(pid, 'VmHWM');

/**
 * Follows the processes that draw pages, where a tab's workers run too, until what this gives is
 * called. Chromium resets their peak figure at times, so one look at the end could miss it.
 */
export async function watchTabMemory(context) {
  const session = await context.browser().newBrowserCDPSession();
  const { processInfo } = await session.send('SystemInfo.getProcessInfo');
  const ids = processInfo.filter(({ type }) => type === 'renderer').map(({ id }) => id);
  const peak = { residentMb: 0, ownMb: 0 };

  function look() {
    for (const id of ids.filter((each) => existsSync(`/proc/${each}`))) {
      const residentMb = peakMegabytes(id);
      if (residentMb > peak.residentMb)
        Object.assign(peak, { residentMb, ownMb: residentMb - megabytes(id, 'RssFile') });
    }
  }
  const timer = setInterval(look, 250);
  return () => {
    clearInterval(timer);
    look();
    return peak;
  };
}

/** The page's tasks of over 50 ms while `work` runs. It must not load another page. */
export async function longTasksDuring(page, work) {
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
