import type { ReactNode } from 'react';
import { Label, ProgressBar } from 'react-aria-components';
import { formatCount } from '../format.ts';
import styles from './progress.module.css';

interface Props {
  label: string;
  done: number;
  /** Null while it is not known. */
  total: number | null;
}

export function Progress({ label, done, total }: Props): ReactNode {
  const share = total ? done / total : undefined;
  return (
    <ProgressBar
      className={styles.progress}
      value={done}
      maxValue={total ?? undefined}
      isIndeterminate={share === undefined}
    >
      <Label>{label}</Label>
      <span>
        {total ? `${formatCount(done)} of ${formatCount(total)}` : done > 0 && formatCount(done)}
      </span>
      <div className={styles.track}>
        <div
          className={share === undefined ? styles.unknown : undefined}
          style={share === undefined ? undefined : { translate: `${(share - 1) * 100}%` }}
        />
      </div>
    </ProgressBar>
  );
}
