import { Clock, Lock, TriangleAlert } from 'lucide-react';
import { useMemo, useState, type ReactNode } from 'react';
import { formatDay } from '../app/format.ts';
import { Badge } from '../app/ui/badge.tsx';
import { Button } from '../app/ui/button.tsx';
import { Card, EmptyState, Muted, TwoLines } from '../app/ui/layout.tsx';
import { groupBy, sumOf } from '../domain/collections.ts';
import { overlapping, secondsOf, type TimeEntry } from '../domain/time-logs/entries.ts';
import { wallDayIn } from '../domain/time-logs/wall-time.ts';
import { formatDuration, formatSpan, nameOf, TIME_ZONE, today } from './format.ts';
import styles from './time-logger.module.css';

const DAYS_AT_A_TIME = 14;

interface Props {
  entries: readonly TimeEntry[];
  onOpen: (entry: TimeEntry) => void;
}

/** Finished entries by day, the latest first. */
export function EntryList({ entries, onOpen }: Props): ReactNode {
  const [shownDays, setShownDays] = useState(DAYS_AT_A_TIME);
  const { days, overlaps } = useMemo(() => {
    const finished = entries.filter(({ end }) => end !== null);
    return {
      days: [...groupBy(finished, ({ start }) => wallDayIn(TIME_ZONE, start))],
      overlaps: overlapping(entries, new Date().toISOString()),
    };
  }, [entries]);

  if (entries.length === 0) {
    return (
      <EmptyState icon={Clock} title="No time logged yet">
        Start a timer, or add time that you have already worked.
      </EmptyState>
    );
  }
  return (
    <>
      {days.slice(0, shownDays).map(([day, ofDay]) => (
        <Card
          key={day}
          title={day === today() ? 'Today' : formatDay(day)}
          actions={<Muted>{formatDuration(sumOf(ofDay, secondsOf))}</Muted>}
          flush
        >
          {ofDay.map((entry) => (
            <button
              key={entry.client_id}
              type="button"
              className={styles.row}
              onClick={() => onOpen(entry)}
            >
              <TwoLines
                second={
                  <span className={styles.details}>
                    {formatSpan(entry)}
                    {entry.billed && <Badge icon={Lock}>Billed</Badge>}
                    {overlaps.has(entry) && (
                      <Badge tone="warning" icon={TriangleAlert}>
                        Overlaps
                      </Badge>
                    )}
                  </span>
                }
              >
                {nameOf(entry)}
              </TwoLines>
              <strong>{formatDuration(secondsOf(entry))}</strong>
            </button>
          ))}
        </Card>
      ))}
      {days.length > shownDays && (
        <Button variant="quiet" onPress={() => setShownDays(shownDays + DAYS_AT_A_TIME)}>
          Show earlier days
        </Button>
      )}
    </>
  );
}
