import { Sigma } from 'lucide-react';
import type { ReactNode } from 'react';
import type { ReorderReport } from '../../../domain/wire/report.ts';
import { countOf, formatCount, formatDelta } from '../../format.ts';
import { Button } from '../../ui/button.tsx';
import { TwoLines } from '../../ui/layout.tsx';
import { Panel } from '../../ui/overlays.tsx';
import styles from './reports.module.css';

export type Suggestion = ReorderReport['suggestions'][number];

/** A suggested quantity, which opens the sum that led to it. */
export function ReorderSum({ row, cover }: { row: Suggestion; cover: number }): ReactNode {
  const { sku, units, days_in_stock, lead_time, demand, shortfall, suggested } = row;
  const terms = [
    [
      `Sales in ${countOf(lead_time, 'day')} of lead time and ${cover} of cover`,
      formatCount(demand),
      `${formatCount(units)} sold in ${countOf(days_in_stock, 'day')} in stock: ${row.per_day.toFixed(2)} a day`,
    ],
    ['Low-stock threshold', formatDelta(row.threshold)],
    ['Available', formatDelta(0 - row.quantity)],
    ['Incoming', formatDelta(0 - row.incoming)],
    ['Short by', formatCount(shortfall)],
    ...(suggested > shortfall ? [['Raised to the reorder quantity', formatCount(suggested)]] : []),
  ];
  const trigger = (
    <Button variant="quiet" icon={Sigma} aria-label={`Why ${suggested} of ${sku}`}>
      {formatCount(suggested)}
    </Button>
  );
  return (
    <Panel label={`The sum for ${sku}`} trigger={trigger}>
      {() => (
        <dl className={styles.sum}>
          {terms.map(([term, figure, note]) => (
            <div key={term}>
              <dt>{note ? <TwoLines second={note}>{term}</TwoLines> : term}</dt>
              <dd>{figure}</dd>
            </div>
          ))}
        </dl>
      )}
    </Panel>
  );
}
