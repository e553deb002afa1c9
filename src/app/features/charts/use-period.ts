import { useNavigate, useSearch } from '@tanstack/react-router';
import { dayIn, type Day, type DayRange } from '../../../domain/days.ts';
import { lastDays } from '../../../domain/reports/ranges.ts';
import { useApp } from '../../data/context.tsx';
import type { PeriodSearch } from '../../routes/period-search.ts';
import { useNowMs } from '../../ui/use-now.ts';

export interface Period extends DayRange {
  today: Day;
  currency: string;
  /** For a chart's or report's address. */
  query: string;
  choose: (changes: PeriodSearch) => void;
}

/** The days and currency that a screen's figures are for. They are kept in its address. */
export function usePeriod(): Period {
  const { config } = useApp();
  const navigate = useNavigate();
  const search: PeriodSearch = useSearch({ strict: false });
  const today = dayIn(config.timezone, new Date(useNowMs()).toISOString());
  const { end = today, start = lastDays(30, end).start, currency = config.currency } = search;
  return {
    ...{ start, end, today, currency },
    query: new URLSearchParams({ start, end, currency, timezone: config.timezone }).toString(),
    choose: (changes) =>
      void navigate({
        to: '.',
        search: { ...search, ...changes },
        replace: true,
        resetScroll: false,
      }),
  };
}
