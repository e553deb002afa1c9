import type { ReactNode } from 'react';
import { Select, TextField } from '../app/ui/fields.tsx';
import { Card } from '../app/ui/layout.tsx';
import { addDays, type Day, type DayRange } from '../domain/days.ts';
import { firstDayOf, PERIODS, type Period } from '../domain/time-logs/summary.ts';
import { today } from './format.ts';
import styles from './time-logger.module.css';

export interface Filters extends Partial<DayRange> {
  range: string;
  period?: Period;
}

function wholeOf(period: 'week' | 'month', day: Day): DayRange {
  const start = firstDayOf(period, day);
  const next = firstDayOf(period, addDays(start, period === 'week' ? 7 : 31));
  return { start, end: addDays(next, -1) };
}

function theOneBefore(period: 'week' | 'month', day: Day): DayRange {
  return wholeOf(period, addDays(firstDayOf(period, day), -1));
}

const OTHER_DATES = 'Other dates';
const RANGES: Record<string, (today: Day) => Partial<DayRange>> = {
  'This week': (day) => wholeOf('week', day),
  'Last week': (day) => theOneBefore('week', day),
  'This month': (day) => wholeOf('month', day),
  'Last month': (day) => theOneBefore('month', day),
  'All time': () => ({}),
  [OTHER_DATES]: (day) => ({ start: firstDayOf('month', day), end: day }),
};

export function filtersFor(range: string, period?: Period): Filters {
  return { range, period, ...RANGES[range]?.(today()) };
}

interface Props {
  filters: Filters;
  onChange: (filters: Filters) => void;
}

export function SummaryFilters({ filters, onChange }: Props): ReactNode {
  const dayField = (name: keyof DayRange, label: string): ReactNode => (
    <TextField
      label={label}
      type="date"
      value={filters[name] ?? ''}
      onChange={(day) => onChange({ ...filters, [name]: day || undefined })}
    />
  );
  return (
    <Card>
      <div className={styles.pair}>
        <Select
          label="Dates"
          value={filters.range}
          options={Object.keys(RANGES).map((value) => ({ value, label: value }))}
          onChange={(range) => onChange(filtersFor(range, filters.period))}
        />
        <Select
          label="Split"
          value={filters.period ?? ''}
          options={[
            { value: '', label: 'By project' },
            ...PERIODS.map((value) => ({ value, label: `By ${value}` })),
          ]}
          onChange={(value) =>
            onChange({ ...filters, period: PERIODS.find((each) => each === value) })
          }
        />
        {filters.range === OTHER_DATES && dayField('start', 'From')}
        {filters.range === OTHER_DATES && dayField('end', 'To')}
      </div>
    </Card>
  );
}
