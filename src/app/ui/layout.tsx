import type { LucideIcon } from 'lucide-react';
import type { ReactNode } from 'react';
import { cx } from './class-names.ts';
import styles from './layout.module.css';

interface Parent {
  children: ReactNode;
}

interface PageProps extends Parent {
  title: ReactNode;
  /** Badges beside the title. */
  status?: ReactNode;
  subtitle?: ReactNode;
  /** A link to the list that this page belongs to. */
  back?: ReactNode;
  actions?: ReactNode;
  /** `fill` is for a list that takes the whole height and scrolls inside itself. */
  size?: 'narrow' | 'normal' | 'fill';
}

export function Page({
  title,
  status,
  subtitle,
  back,
  actions,
  size = 'normal',
  children,
}: PageProps): ReactNode {
  return (
    <div className={cx(styles.page, styles[size])}>
      <div className={styles.pageHeader}>
        <div className={styles.pageHeading}>
          {back && <div className={styles.back}>{back}</div>}
          <Inline>
            <h1>{title}</h1>
            {status}
          </Inline>
          {subtitle && <div className={styles.muted}>{subtitle}</div>}
        </div>
        {actions && <Inline>{actions}</Inline>}
      </div>
      {children}
    </div>
  );
}

interface CardProps extends Parent {
  title?: string;
  actions?: ReactNode;
  /** For tables and lists that run from edge to edge. */
  flush?: boolean;
}

export function Card({ title, actions, flush, children }: CardProps): ReactNode {
  return (
    <section className={styles.card} aria-label={title}>
      {title && (
        <div className={styles.cardHeader}>
          <h2>{title}</h2>
          {actions && <Inline>{actions}</Inline>}
        </div>
      )}
      <div className={flush ? styles.flush : styles.cardBody}>{children}</div>
    </section>
  );
}

/** A main column and a narrow one, stacked where there is no room. */
export function Columns({ aside, children }: Parent & { aside: ReactNode }): ReactNode {
  return (
    <div className={styles.columns}>
      <Stack>{children}</Stack>
      <Stack>{aside}</Stack>
    </div>
  );
}

export function Stack({ gap = 16, children }: Parent & { gap?: number }): ReactNode {
  return (
    <div className={styles.stack} style={{ gap }}>
      {children}
    </div>
  );
}

export function Inline({ children }: Parent): ReactNode {
  return <div className={styles.inline}>{children}</div>;
}

export function Muted({ children }: Parent): ReactNode {
  return <span className={styles.muted}>{children}</span>;
}

/** A line of text with a quieter one under it. */
export function TwoLines({ second, children }: Parent & { second: ReactNode }): ReactNode {
  return (
    <div className={styles.twoLines}>
      <div>{children}</div>
      <div>{second}</div>
    </div>
  );
}

export function Facts({ items }: { items: [label: string, value: ReactNode][] }): ReactNode {
  return (
    <dl className={styles.facts}>
      {items.map(([label, value]) => (
        <div key={label}>
          <dt>{label}</dt>
          <dd>{value}</dd>
        </div>
      ))}
    </dl>
  );
}

export function Figures({ items }: { items: [label: string, value: string][] }): ReactNode {
  return (
    <div className={styles.figures}>
      <Facts items={items} />
    </div>
  );
}

interface EmptyStateProps extends Partial<Parent> {
  icon: LucideIcon;
  title: string;
  action?: ReactNode;
}

export function EmptyState({ icon: Icon, title, action, children }: EmptyStateProps): ReactNode {
  return (
    <div className={styles.empty}>
      <span className={styles.emptyIcon}>
        <Icon />
      </span>
      <h2>{title}</h2>
      {children && <p className={styles.muted}>{children}</p>}
      {action && <Inline>{action}</Inline>}
    </div>
  );
}
