import { ArrowDown, ArrowUp, Plus, Trash2 } from 'lucide-react';
import type { ReactNode } from 'react';
import { Button } from '../ui/button.tsx';
import { Inline } from '../ui/layout.tsx';
import styles from './form.module.css';

interface Props<Row> {
  /** What one row is, as in "Add rule". */
  noun: string;
  value: readonly Row[];
  onChange: (rows: Row[]) => void;
  /** What a new row starts as. Without it rows can be neither added nor removed. */
  blank?: () => Row;
  ordered?: boolean;
  children: (row: Row, change: (changes: Partial<Row>) => void, index: number) => ReactNode;
}

/** A form field whose value is a list of rows. */
export function RowList<Row extends object>({
  noun,
  value: rows,
  onChange,
  blank,
  ordered,
  children,
}: Props<Row>): ReactNode {
  const move = (row: Row, from: number, to: number): void =>
    onChange(rows.toSpliced(from, 1).toSpliced(to, 0, row));
  return (
    <>
      {rows.map((row, index) => (
        <div
          key={index}
          role="group"
          aria-label={`${noun} ${index + 1}`}
          className={styles.listRow}
        >
          <div className={styles.form}>
            {children(row, (changes) => onChange(rows.with(index, { ...row, ...changes })), index)}
          </div>
          <div className={styles.listActions}>
            {ordered && (
              <>
                <Button
                  variant="quiet"
                  icon={ArrowUp}
                  aria-label="Move up"
                  isDisabled={index === 0}
                  onPress={() => move(row, index, index - 1)}
                />
                <Button
                  variant="quiet"
                  icon={ArrowDown}
                  aria-label="Move down"
                  isDisabled={index === rows.length - 1}
                  onPress={() => move(row, index, index + 1)}
                />
              </>
            )}
            {blank && (
              <Button
                variant="quiet"
                icon={Trash2}
                aria-label={`Remove ${noun}`}
                onPress={() => onChange(rows.toSpliced(index, 1))}
              />
            )}
          </div>
        </div>
      ))}
      {blank && (
        <Inline>
          <Button icon={Plus} onPress={() => onChange([...rows, blank()])}>
            Add {noun}
          </Button>
        </Inline>
      )}
    </>
  );
}
