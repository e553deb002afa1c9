import { createLink } from '@tanstack/react-router';
import { ChevronRight, type LucideIcon } from 'lucide-react';
import type { ComponentProps, ReactNode } from 'react';
import styles from './item-list.module.css';
import { Inline, TwoLines } from './layout.tsx';

/** A short list of things, each with a line of detail and its actions. */
export function ItemList({ children }: { children: ReactNode }): ReactNode {
  return <ul className={styles.list}>{children}</ul>;
}

interface ItemProps {
  title: ReactNode;
  detail?: ReactNode;
  indent?: number;
  children?: ReactNode;
}

export function Item({ title, detail, indent = 0, children }: ItemProps): ReactNode {
  return (
    <li style={{ paddingLeft: Math.min(indent, 6) * 20 }}>
      <TwoLines second={detail}>{title}</TwoLines>
      {children && <Inline>{children}</Inline>}
    </li>
  );
}

export function Tiles({ children }: { children: ReactNode }): ReactNode {
  return <div className={styles.tiles}>{children}</div>;
}

function Tile({
  icon: Icon,
  detail,
  children,
  ...props
}: ComponentProps<'a'> & { icon: LucideIcon; detail: string }): ReactNode {
  return (
    <a {...props} className={styles.tile}>
      <span>
        <Icon />
      </span>
      <TwoLines second={detail}>
        <strong>{children}</strong>
      </TwoLines>
      <ChevronRight />
    </a>
  );
}

export const TileLink = createLink(Tile);
