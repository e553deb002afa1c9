import type { Key, ReactNode } from 'react';
import { cx } from './class-names.ts';
import styles from './simple-table.module.css';

export interface SimpleColumn<Row> {
  header: string;
  cell: (row: Row) => ReactNode;
  numeric?: boolean;
  /** Left out on a phone. */
  optional?: boolean;
}

interface Props<Row> {
  label: string;
  /** A false entry is a column that this user does not get. */
  columns: (SimpleColumn<Row> | false)[];
  rows: readonly Row[];
  keyOf: (row: Row) => Key;
}

/** For the short tables inside a card. Long lists use `DataList`. */
export function SimpleTable<Row>({ label, columns, rows, keyOf }: Props<Row>): ReactNode {
  const shown = columns.filter((column) => column !== false);
  const classOf = ({ numeric, optional }: SimpleColumn<Row>): string =>
    cx(numeric && styles.numeric, optional && styles.optional);
  return (
    <table className={styles.table} aria-label={label}>
      <thead>
        <tr>
          {shown.map((column) => (
            <th key={column.header} className={classOf(column)}>
              {column.header}
            </th>
          ))}
        </tr>
      </thead>
      <tbody>
        {rows.map((row) => (
          <tr key={keyOf(row)}>
            {shown.map((column) => (
              <td key={column.header} className={classOf(column)}>
                {column.cell(row)}
              </td>
            ))}
          </tr>
        ))}
      </tbody>
    </table>
  );
}
