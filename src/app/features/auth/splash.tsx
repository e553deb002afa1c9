import type { ReactNode } from 'react';
import { FlashMessage } from '../../shell/flash-message.tsx';
import { Logo } from '../../shell/logo.tsx';
import { Muted, Stack } from '../../ui/layout.tsx';
import styles from './splash.module.css';

interface Props {
  title: string;
  subtitle?: string;
  children: ReactNode;
}

/** The layout of the screens outside the app's frame. */
export function Splash({ title, subtitle, children }: Props): ReactNode {
  return (
    <main className={styles.splash}>
      <Logo size={36} />
      <div className={styles.card}>
        <Stack gap={6}>
          <h1>{title}</h1>
          {subtitle && <Muted>{subtitle}</Muted>}
        </Stack>
        <FlashMessage />
        {children}
      </div>
    </main>
  );
}
