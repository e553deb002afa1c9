import { createLink } from '@tanstack/react-router';
import type { ComponentProps, ReactNode } from 'react';
import { formatCount } from '../format.ts';
import styles from './list-frame.module.css';

interface Props {
  /** `ViewTab` links. */
  views?: ReactNode;
  /** `FilterChip`s, for a list without views. */
  filters?: ReactNode;
  tools?: ReactNode;
  children: ReactNode;
}

/** The card around a list: its views as tabs, its search and actions, then its rows. */
export function ListFrame({ views, filters, tools, children }: Props): ReactNode {
  return (
    <div className={styles.frame}>
      {(views ?? tools) && (
        <div className={styles.bar}>
          {views && (
            <nav className={styles.views} aria-label="Views">
              {views}
            </nav>
          )}
          {filters && <div className={styles.filters}>{filters}</div>}
          {tools && <div className={styles.tools}>{tools}</div>}
        </div>
      )}
      {children}
    </div>
  );
}

interface TabProps extends ComponentProps<'a'> {
  count?: number;
  current: boolean;
}

function Tab({ count, current, children, ...props }: TabProps): ReactNode {
  return (
    <a {...props} className={styles.tab} aria-current={current ? 'page' : undefined}>
      {children}
      {count !== undefined && <span>{formatCount(count)}</span>}
    </a>
  );
}

export const ViewTab = createLink(Tab);
