import { useState, type ReactNode } from 'react';
import type { ColumnChoices } from '../../../domain/wire/import.ts';
import type { Reading } from '../../../workers/file-reading.ts';
import { countOf } from '../../format.ts';
import { Button } from '../../ui/button.tsx';
import { Select } from '../../ui/fields.tsx';
import { Card, TwoLines } from '../../ui/layout.tsx';
import styles from './imports.module.css';

const LEFT_OUT = { value: '', label: 'Leave out' };
/** Of the unused columns of a wide export, only the first are listed until the person asks. */
const COLUMNS_AT_FIRST = 20;

interface Props {
  reading: Reading;
  chosen: ColumnChoices;
  onChange: (chosen: ColumnChoices) => void;
}

export function ColumnList({ reading: { columns, fields }, chosen, onChange }: Props): ReactNode {
  const [showsAll, setShowsAll] = useState(false);
  const options = [
    LEFT_OUT,
    ...fields.filter(({ withheld }) => !withheld).map(({ id, label }) => ({ value: id, label })),
  ];
  const shown = columns.filter(
    ({ header, field }, at) =>
      showsAll || at < COLUMNS_AT_FIRST || field !== null || Object.hasOwn(chosen, header),
  );

  /** A field is held by one column, so the one that had it is left out. */
  function choose(header: string, field: string): void {
    const others = Object.entries(chosen).map(
      ([name, id]) => [name, id === field ? null : id] as const,
    );
    onChange({ ...Object.fromEntries(others), [header]: field || null });
  }

  return (
    <Card title="What each column holds" flush>
      <ul className={styles.columns}>
        {shown.map(({ header, field, samples }) => {
          const value = (Object.hasOwn(chosen, header) ? chosen[header] : field) ?? '';
          return (
            <li key={header} data-unused={value === '' || undefined}>
              <TwoLines second={samples.join(' · ') || 'Empty'}>
                <strong>{header}</strong>
              </TwoLines>
              <Select
                label={header}
                value={value}
                options={options}
                onChange={(id) => choose(header, id)}
              />
            </li>
          );
        })}
      </ul>
      {shown.length < columns.length && (
        <div className={styles.more}>
          <Button variant="quiet" onPress={() => setShowsAll(true)}>
            Show {countOf(columns.length - shown.length, 'more unused column')}
          </Button>
        </div>
      )}
    </Card>
  );
}
