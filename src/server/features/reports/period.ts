import { dayIn, lengthOf, type Day } from '../../../domain/days.ts';
import { invalidField } from '../../../domain/refusal.ts';
import { lastDays, MAX_RANGE_DAYS } from '../../../domain/reports/ranges.ts';
import type { RangeQuery } from '../../../domain/wire/report.ts';
import type { ReadContext } from '../../context.ts';
import { loadConfig } from '../accounts/config.ts';

const DEFAULT_DAYS = 30;

/** What a chart or report covers. */
export interface Period {
  start: Day;
  end: Day;
  timezone: string;
  currency: string;
}

export async function periodFor(ctx: ReadContext, query: RangeQuery): Promise<Period> {
  const config = await loadConfig(ctx);
  const { timezone = config.timezone } = query;
  const { end = dayIn(timezone, ctx.now), currency = config.currency } = query;
  const { start = lastDays(DEFAULT_DAYS, end).start } = query;

  if (start > end) throw invalidField('start', 'The start cannot be after the end.');
  if (lengthOf({ start, end }) > MAX_RANGE_DAYS)
    throw invalidField('start', 'Choose a range of at most 20 years.');
  return { start, end, timezone, currency };
}
