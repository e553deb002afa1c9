import { useMemo, type ReactNode } from 'react';
import styles from './barcode.module.css';
import { barsOf } from './code-128.ts';

/**
 * Code 128 that fills its box, quiet zones included. Text that it cannot hold is shown for typing.
 * The encoder is large, so import this only from code that is loaded in order to print.
 */
export function Barcode({ value }: { value: string }): ReactNode {
  const bars = useMemo(() => barsOf(value), [value]);
  if (!bars) return <span className={styles.fallback}>{value}</span>;
  return (
    <svg
      className={styles.bars}
      role="img"
      aria-label={`Barcode ${value}`}
      viewBox={`0 0 ${bars.width} 1`}
      preserveAspectRatio="none"
    >
      <rect width={bars.width} height={1} fill="white" />
      <path d={bars.path} fill="black" />
    </svg>
  );
}
