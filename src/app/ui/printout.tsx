import type { ReactNode } from 'react';
import { createPortal } from 'react-dom';
import styles from './printout.module.css';

/** Never on the screen, and all that the page prints, in black on white. */
export function Printout({ children }: { children: ReactNode }): ReactNode {
  return createPortal(<div className={styles.printout}>{children}</div>, document.body);
}
