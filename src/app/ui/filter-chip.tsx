import { ChevronDown } from 'lucide-react';
import type { ReactNode } from 'react';
import styles from './filter-chip.module.css';

interface Props<Value> {
  label: string;
  /** Undefined while the filter is off. */
  value: Value | undefined;
  options: readonly (readonly [Value, name: string])[];
  onChange: (value: Value | undefined) => void;
}

/** A filter that reads "Tag: Tops" when set. The browser's own list lies unseen over it. */
export function FilterChip<Value extends string | number>({
  label,
  value,
  options,
  onChange,
}: Props<Value>): ReactNode {
  if (options.length === 0 && value === undefined) return null;
  const chosen = options.find(([option]) => option === value);
  const isLost = value !== undefined && !chosen;

  return (
    <span className={styles.chip} data-set={value !== undefined || undefined}>
      <span aria-hidden>
        {value === undefined ? label : `${label}: ${chosen?.[1].trim() ?? '…'}`}
      </span>
      <ChevronDown />
      <select
        aria-label={label}
        value={value ?? ''}
        onChange={({ target }) =>
          onChange(options.find(([option]) => String(option) === target.value)?.[0])
        }
      >
        <option value="">Any</option>
        {isLost && <option value={value}>One that no longer exists</option>}
        {options.map(([option, name]) => (
          <option key={option} value={option}>
            {name}
          </option>
        ))}
      </select>
    </span>
  );
}
