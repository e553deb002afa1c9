import { CalendarX, Download } from 'lucide-react';
import { Fragment, useState, type ReactNode } from 'react';
import { countOf, formatDay, formatDays, formatMonth } from '../app/format.ts';
import { Button } from '../app/ui/button.tsx';
import { Confirm } from '../app/ui/confirm.tsx';
import { Card, EmptyState, Figures, Muted } from '../app/ui/layout.tsx';
import { SimpleTable } from '../app/ui/simple-table.tsx';
import { groupBy, sumOf } from '../domain/collections.ts';
import { addDays, type Day } from '../domain/days.ts';
import { secondsOf, type TimeEntry } from '../domain/time-logs/entries.ts';
import { summarise, type Grouping, type Period } from '../domain/time-logs/summary.ts';
import { formatDuration, TIME_ZONE } from './format.ts';
import { changeTo, type Logbook } from './logbook.ts';
import { exportEntries, exportSummary } from './summary-export.ts';
import { filtersFor, SummaryFilters } from './summary-filters.tsx';
import styles from './time-logger.module.css';

type Groupings = Grouping<TimeEntry>[];

function formatPeriod(period: Period, start: Day): string {
  if (period === 'week') return formatDays({ start, end: addDays(start, 6) });
  return period === 'day' ? formatDay(start) : formatMonth(start);
}

function totalOf(groupings: Groupings, figure: 'seconds' | 'unbilled_seconds' = 'seconds'): string {
  return formatDuration(sumOf(groupings, (grouping) => grouping[figure]));
}

export default function SummaryPage({ logbook }: { logbook: Logbook }): ReactNode {
  const [filters, setFilters] = useState(() => filtersFor('This month'));
  const [billing, setBilling] = useState<TimeEntry[]>();
  const groupings = summarise(logbook.entries, { ...filters, timeZone: TIME_ZONE });

  function markBilled(entries: TimeEntry[]): Promise<boolean> {
    return logbook.queue(
      entries.map((entry) =>
        changeTo(entry, { name: 'timeLog.markBilled', args: { client_id: entry.client_id } }),
      ),
    );
  }

  return (
    <>
      <SummaryFilters filters={filters} onChange={setFilters} />
      {groupings.length === 0 ? (
        <EmptyState icon={CalendarX} title="No time in these dates">
          A running timer is counted once it has stopped.
        </EmptyState>
      ) : (
        <Card>
          <Figures
            items={[
              ['Total', totalOf(groupings)],
              ['Unbilled', totalOf(groupings, 'unbilled_seconds')],
            ]}
          />
          <div className={styles.pair}>
            <Button
              icon={Download}
              aria-label="Export summary"
              onPress={() => void exportSummary(groupings)}
            >
              Summary
            </Button>
            <Button
              icon={Download}
              aria-label="Export entries"
              onPress={() => void exportEntries(groupings)}
            >
              Entries
            </Button>
          </div>
        </Card>
      )}
      {[...groupBy(groupings, ({ period }) => period)].map(([start, ofPeriod]) => (
        <Fragment key={start}>
          {filters.period && start && (
            <h2 className={styles.period}>
              {formatPeriod(filters.period, start)} <Muted>{totalOf(ofPeriod)}</Muted>
            </h2>
          )}
          {[...groupBy(ofPeriod, ({ project }) => project)].map(([project, tasks]) => (
            <ProjectCard key={project} project={project} tasks={tasks} onBill={setBilling} />
          ))}
        </Fragment>
      ))}
      {billing && (
        <Confirm
          title={`Mark ${formatDuration(sumOf(billing, secondsOf))} as billed?`}
          confirmLabel="Mark as billed"
          onConfirm={() => markBilled(billing)}
          onClose={() => setBilling(undefined)}
        >
          This locks {countOf(billing.length, 'entry', 'entries')} for good.
        </Confirm>
      )}
    </>
  );
}

interface ProjectCardProps {
  project: string;
  tasks: Groupings;
  onBill: (entries: TimeEntry[]) => void;
}

function ProjectCard({ project, tasks, onBill }: ProjectCardProps): ReactNode {
  const unbilled = tasks.flatMap(({ entries }) => entries).filter(({ billed }) => !billed);
  return (
    <Card title={project} actions={<Muted>{totalOf(tasks)}</Muted>} flush>
      <SimpleTable
        label={`Tasks of ${project}`}
        rows={tasks}
        keyOf={({ task }) => task}
        columns={[
          { header: 'Task', cell: ({ task }) => task || <Muted>No task</Muted> },
          { header: 'Time', numeric: true, cell: ({ seconds }) => formatDuration(seconds) },
          {
            header: 'Unbilled',
            numeric: true,
            cell: ({ unbilled_seconds }) =>
              unbilled_seconds > 0 ? formatDuration(unbilled_seconds) : '—',
          },
        ]}
      />
      {unbilled.length > 0 && (
        <div className={styles.cardFoot}>
          <Button onPress={() => onBill(unbilled)}>Mark as billed</Button>
        </div>
      )}
    </Card>
  );
}
