import { CircleAlert, CircleCheck, Info, TriangleAlert } from 'lucide-react';
import type { ReactNode } from 'react';
import styles from './banner.module.css';
import { cx } from './class-names.ts';
import tones from './tones.module.css';

const ICONS = { info: Info, success: CircleCheck, warning: TriangleAlert, danger: CircleAlert };

interface Props {
  tone: keyof typeof ICONS;
  title?: string;
  action?: ReactNode;
  children?: ReactNode;
}

export function Banner({ tone, title, action, children }: Props): ReactNode {
  const Icon = ICONS[tone];
  return (
    <div className={cx(styles.banner, tones[tone])} role={tone === 'danger' ? 'alert' : 'status'}>
      <div className={styles.message}>
        <Icon />
        <div>
          {title && <strong>{title}</strong>}
          {children && <div>{children}</div>}
        </div>
      </div>
      {action}
    </div>
  );
}
