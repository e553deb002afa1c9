import { z } from 'zod';
import { formatMoney, parseMoney, type Mills } from '../../domain/money.ts';
import { SECOND_MS } from '../../domain/time.ts';
import { ChannelError, isFault } from '../connectors/channel-error.ts';
import type { CallTools } from '../connectors/tools.ts';

/** Somebody is usually waiting for the answer. */
const LONGEST_PAUSE_MS = 20 * SECOND_MS;

/** Both providers write money as a JSON number of dollars. */
export const dollars = z.number().transform((value, context) => {
  const amount = parseMoney(value.toFixed(6), 2);
  if (amount === null) context.addIssue({ code: 'custom', message: 'Not an amount.' });
  return amount ?? z.NEVER;
});

export function asMoney(amount: Mills, currency = 'usd'): { amount: number; currency: string } {
  return { amount: Number(formatMoney(amount)), currency: currency.toLowerCase() };
}

/** The day at the start of a date and time, if there is one. */
export const leadingDay = z
  .string()
  .nullish()
  .transform((text) => /^\d{4}-\d\d-\d\d/.exec(text ?? '')?.[0] ?? null);

/** "usps_priority_mail" as "USPS Priority Mail". */
export function nameOfCode(code: string): string {
  return code
    .split('_')
    .map((word) =>
      /^(usps|ups|dhl)$/.test(word)
        ? word.toUpperCase()
        : word.charAt(0).toUpperCase() + word.slice(1),
    )
    .join(' ');
}

/** A call that was turned away for its rate had no effect, so even one that spends may follow it. */
export async function patiently<Result>(
  { wait }: CallTools,
  call: () => Promise<Result>,
): Promise<Result> {
  try {
    return await call();
  } catch (error) {
    if (!isFault(error, 'unavailable') || error.status !== 429) throw error;
    const pauseMs = error.retryAfterMs ?? SECOND_MS;
    if (pauseMs > LONGEST_PAUSE_MS) throw error;
    await wait(pauseMs);
    return call();
  }
}

/**
 * A label's file, from a `data:` address or a link. The label is paid for by now, so no failure here
 * may pass for a refusal to sell it.
 */
export async function downloadPdf({ fetch }: CallTools, href: string): Promise<Buffer> {
  const inline = /^data:[^,]*;base64,/.exec(href)?.[0];
  const file = inline
    ? Buffer.from(href.slice(inline.length), 'base64')
    : await fetch(href.replace(/^http:/, 'https:'))
        .then(async (response) => Buffer.from(await response.arrayBuffer()))
        .catch(() => undefined);
  if (file?.subarray(0, 1024).includes('%PDF-')) return file;
  throw new ChannelError('unavailable', "The label's file could not be fetched.");
}
