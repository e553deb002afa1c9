import { createLink } from '@tanstack/react-router';
import type { ComponentProps, ReactNode } from 'react';
import { formatCount } from '../format.ts';
import styles from './count-tiles.module.css';

export function CountTiles({ children }: { children: ReactNode }): ReactNode {
  return <div className={styles.tiles}>{children}</div>;
}

function Tile({
  count,
  children,
  ...props
}: ComponentProps<'a'> & { count: number | undefined }): ReactNode {
  return (
    <a {...props} className={styles.tile}>
      {children}
      <strong>{count === undefined ? '–' : formatCount(count)}</strong>
    </a>
  );
}

/** A figure that leads to the list of what it counts. */
export const CountTile = createLink(Tile);
