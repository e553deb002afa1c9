import { useState, type ReactNode } from 'react';
import type { Totals } from '../../../domain/wire/import.ts';
import type { Task } from '../../../domain/wire/task.ts';
import { formatAmount, formatCount } from '../../format.ts';
import { Banner } from '../../ui/banner.tsx';
import { Button } from '../../ui/button.tsx';
import { Card, Figures, Muted } from '../../ui/layout.tsx';
import { SimpleTable, type SimpleColumn } from '../../ui/simple-table.tsx';
import styles from './imports.module.css';

const ROWS_AT_FIRST = 12;
const ROWS_PER_STEP = 50;

export function FileTotals({
  noun,
  read,
  currency,
}: {
  noun: string;
  read: Totals;
  currency: string;
}): ReactNode {
  const values = Object.entries(
    read.values ?? (Number(read.value) === 0 ? {} : { [currency]: read.value }),
  );
  return (
    <Figures
      items={[
        [noun, formatCount(read.items)],
        ['Units', formatCount(read.quantity)],
        ...values.map(([code, value]): [string, string] => [
          values.length > 1 ? `Value in ${code}` : 'Value',
          formatAmount(value, code),
        ]),
      ]}
    />
  );
}

export function Warnings({ warnings }: { warnings: readonly string[] }): ReactNode {
  if (warnings.length === 0) return null;
  return (
    <Banner tone="info">
      <ul className={styles.notes}>
        {warnings.map((warning) => (
          <li key={warning}>{warning}</li>
        ))}
      </ul>
    </Banner>
  );
}

interface RowsProps<Row> {
  title: string;
  rows: readonly Row[];
  /** How many there are, of which `rows` are the first. */
  total?: number;
  columns: (SimpleColumn<Row> | false)[];
  actions?: ReactNode;
}

/** A table that begins short. Without rows it is not there at all. */
export function RowsCard<Row>({
  title,
  rows,
  total = rows.length,
  columns,
  actions,
}: RowsProps<Row>): ReactNode {
  const [limit, setLimit] = useState(ROWS_AT_FIRST);
  if (rows.length === 0) return null;
  const shown = rows.slice(0, limit);
  return (
    <Card title={title} actions={actions} flush>
      <SimpleTable
        label={title}
        rows={shown}
        keyOf={(row) => shown.indexOf(row)}
        columns={columns}
      />
      {shown.length < total && (
        <div className={styles.more}>
          <Muted>
            The first {formatCount(shown.length)} of {formatCount(total)}
          </Muted>
          {shown.length < rows.length && (
            <Button variant="quiet" onPress={() => setLimit(limit + ROWS_PER_STEP)}>
              Show more
            </Button>
          )}
        </div>
      )}
    </Card>
  );
}

export const ROW_NUMBER: SimpleColumn<{ row?: number }> = {
  header: 'Row',
  cell: ({ row }) => <span className={styles.rowNumber}>{row}</span>,
};

export function Problems({
  title = 'Problems',
  ...props
}: Omit<RowsProps<Task['problems'][number]>, 'columns' | 'title'> & { title?: string }): ReactNode {
  const hasRows = props.rows.some(({ row }) => row !== undefined);
  return (
    <RowsCard
      {...props}
      title={title}
      columns={[hasRows && ROW_NUMBER, { header: 'Problem', cell: ({ message }) => message }]}
    />
  );
}

/** A task's counts as figures. One under a name in `optional` shows only when it is not 0. */
export function Counts({
  counts,
  labels,
  optional = [],
}: {
  counts: Partial<Task['counts']>;
  labels: Record<string, string>;
  optional?: string[];
}): ReactNode {
  const shown = Object.entries(labels).filter(([name]) => !optional.includes(name) || counts[name]);
  return <Figures items={shown.map(([name, label]) => [label, formatCount(counts[name] ?? 0)])} />;
}
