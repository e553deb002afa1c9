import type { ReactNode } from 'react';
import styles from './channels.module.css';

const NO_PROPERTIES = 'Titles, descriptions and attributes cannot be edited from Packhouse.';

interface Props {
  of: { limitations: string[]; hasProperties?: boolean };
  /** Comes first, where the screen does not say it elsewhere. */
  noOrders?: string;
}

/** What a platform cannot do, as its connector declares it. */
export function Limitations({ of, noOrders }: Props): ReactNode {
  const sentences = [noOrders ?? [], of.limitations, of.hasProperties ? [] : NO_PROPERTIES].flat();
  return (
    <ul className={styles.limitations}>
      {sentences.map((sentence) => (
        <li key={sentence}>{sentence}</li>
      ))}
    </ul>
  );
}
