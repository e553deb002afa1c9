import { isDay, type Day } from '../../domain/days.ts';

export interface PeriodSearch {
  start?: Day;
  end?: Day;
  currency?: string;
}

/** What makes no sense in the address is left at its default. */
export function periodSearch({ start, end, currency }: Record<string, unknown>): PeriodSearch {
  return {
    start: isDay(start) ? start : undefined,
    end: isDay(end) ? end : undefined,
    currency: typeof currency === 'string' && /^[A-Z]{3}$/.test(currency) ? currency : undefined,
  };
}
