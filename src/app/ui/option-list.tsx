import { useId, type ReactNode } from 'react';
import styles from './option-list.module.css';

interface Props {
  label: string;
  value: string;
  onChange: (value: string) => void;
  options: readonly { value: string; content: ReactNode }[];
}

/** A choice of one among a few things that have to be compared, side by side where there is room. */
export function OptionList({ label, value, onChange, options }: Props): ReactNode {
  const name = useId();
  return (
    <div role="radiogroup" aria-label={label} className={styles.options}>
      {options.map((option) => (
        <label key={option.value} className={styles.option}>
          <input
            type="radio"
            name={name}
            checked={option.value === value}
            onChange={() => onChange(option.value)}
          />
          <span className={styles.content}>{option.content}</span>
        </label>
      ))}
    </div>
  );
}
