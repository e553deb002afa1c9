import type { ReactNode } from 'react';
import { Muted } from '../app/ui/layout.tsx';
import { HOME } from './service-worker.ts';
import styles from './time-logger.module.css';

export function Logo({ size }: { size: number }): ReactNode {
  return <img src={`${HOME}/icons/logo.svg`} alt="" width={size} height={size} />;
}

/** The frame of the screens that come before anybody's time is shown. */
export function Splash({ lead, children }: { lead?: string; children: ReactNode }): ReactNode {
  return (
    <main className={styles.splash}>
      <header>
        <Logo size={56} />
        <h1>Time Logger</h1>
        {lead && <Muted>{lead}</Muted>}
      </header>
      {children}
    </main>
  );
}
