import type { LucideIcon } from 'lucide-react';
import type { ReactNode } from 'react';
import styles from './badge.module.css';
import { cx } from './class-names.ts';
import tones from './tones.module.css';

export type Tone = 'neutral' | 'info' | 'success' | 'warning' | 'danger' | 'special';

interface Props {
  tone?: Tone;
  icon?: LucideIcon;
  children: ReactNode;
}

export function Badge({ tone = 'neutral', icon: Icon, children }: Props): ReactNode {
  return (
    <span className={cx(styles.badge, tones[tone])}>
      {Icon && <Icon />}
      {children}
    </span>
  );
}
