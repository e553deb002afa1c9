import { parseDate } from '@internationalized/date';
import { CalendarDays, ChevronLeft, ChevronRight } from 'lucide-react';
import { useState, type ReactNode } from 'react';
import { CalendarCell, CalendarGrid, Heading, RangeCalendar } from 'react-aria-components';
import { unique } from '../../../domain/collections.ts';
import { isDay, type DayRange } from '../../../domain/days.ts';
import { presetsOn } from '../../../domain/reports/ranges.ts';
import { useApp } from '../../data/context.tsx';
import { formatDays } from '../../format.ts';
import { Button } from '../../ui/button.tsx';
import { TextField } from '../../ui/fields.tsx';
import { FilterChip } from '../../ui/filter-chip.tsx';
import { Panel } from '../../ui/overlays.tsx';
import { PHONE, useMedia } from '../../ui/use-media.ts';
import styles from './charts.module.css';
import type { Period } from './use-period.ts';

interface Props {
  period: Period;
  /** Those in which something was sold. With more than the account's own, one can be chosen. */
  currencies?: readonly string[];
}

export function PeriodPicker({ period, currencies = [] }: Props): ReactNode {
  const own = useApp().config.currency;
  const choices = unique([own, period.currency, ...currencies]);
  const preset = presetsOn(period.today).find(
    ({ start, end }) => start === period.start && end === period.end,
  );
  const name = preset?.name ?? formatDays(period);
  const trigger = (
    <Button icon={CalendarDays} aria-label={`Date range: ${name}`}>
      {name}
    </Button>
  );
  return (
    <>
      {choices.length > 1 && (
        <FilterChip
          label="Currency"
          value={period.currency}
          options={choices.map((code) => [code, code] as const)}
          onChange={(currency) => period.choose({ currency })}
        />
      )}
      <Panel label="Date range" trigger={trigger} fitted>
        {(close) => (
          <RangeChoice
            period={period}
            onChoose={({ start, end }) => {
              close();
              period.choose({ start, end });
            }}
          />
        )}
      </Panel>
    </>
  );
}

function RangeChoice({
  period,
  onChoose,
}: {
  period: Period;
  onChoose: (range: DayRange) => void;
}): ReactNode {
  const [range, setRange] = useState<DayRange>({ start: period.start, end: period.end });
  const [focused, setFocused] = useState(() => parseDate(period.start));
  // On a phone the date fields open its own calendar.
  const hasCalendars = !useMedia(PHONE);
  const areDays = [range.start, range.end].every(isDay);
  const isRange = areDays && range.start <= range.end;

  function type(field: keyof DayRange, text: string): void {
    setRange({ ...range, [field]: text });
    if (isDay(text)) setFocused(parseDate(text));
  }

  return (
    <div className={styles.picker}>
      <div className={styles.presets}>
        {presetsOn(period.today).map((preset) => (
          <Button key={preset.name} variant="quiet" onPress={() => onChoose(preset)}>
            {preset.name}
          </Button>
        ))}
      </div>
      {hasCalendars && (
        <RangeCalendar
          aria-label="Days"
          className={styles.calendars}
          visibleDuration={{ months: 2 }}
          selectionAlignment="start"
          pageBehavior="single"
          focusedValue={focused}
          onFocusChange={setFocused}
          value={isRange ? { start: parseDate(range.start), end: parseDate(range.end) } : null}
          onChange={({ start, end }) => setRange({ start: String(start), end: String(end) })}
        >
          <div className={styles.months}>
            <Button slot="previous" variant="quiet" icon={ChevronLeft} />
            <Heading />
            <Button slot="next" variant="quiet" icon={ChevronRight} />
          </div>
          {[0, 1].map((offset) => (
            <CalendarGrid key={offset} offset={{ months: offset }}>
              {(date) => <CalendarCell date={date} className={styles.day} />}
            </CalendarGrid>
          ))}
        </RangeCalendar>
      )}
      <div className={styles.typed}>
        <TextField
          label="From"
          type="date"
          value={range.start}
          onChange={(text) => type('start', text)}
        />
        <TextField
          label="To"
          type="date"
          value={range.end}
          error={areDays && !isRange ? 'This is before the start.' : undefined}
          onChange={(text) => type('end', text)}
        />
        <Button variant="primary" isDisabled={!isRange} onPress={() => onChoose(range)}>
          Apply
        </Button>
      </div>
    </div>
  );
}
