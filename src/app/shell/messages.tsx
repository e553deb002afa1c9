import { X } from 'lucide-react';
import type { ReactNode } from 'react';
import { useSnapshot } from 'valtio';
import { messages, removeMessage } from '../state/messages.ts';
import { Banner } from '../ui/banner.tsx';
import { Button } from '../ui/button.tsx';
import { Inline, Muted } from '../ui/layout.tsx';
import { SafeHtml } from '../ui/safe-html.tsx';
import styles from './notices.module.css';

const TONES = {
  info: 'info',
  warn: 'warning',
  warning: 'warning',
  danger: 'danger',
  error: 'danger',
} as const;

/** They float above the screen, so that one arriving moves nothing under a finger. */
export function Messages(): ReactNode {
  const { shown } = useSnapshot(messages);
  return (
    <div className={styles.messages} data-react-aria-top-layer>
      {shown.map(({ id, type, title, message, secondsLeft, dismissable }) => {
        const action = (
          <Inline>
            {secondsLeft !== undefined && (
              <span aria-hidden>
                <Muted>{secondsLeft} s</Muted>
              </span>
            )}
            {dismissable && (
              <Button
                variant="quiet"
                icon={X}
                aria-label="Dismiss message"
                onPress={() => removeMessage(id)}
              />
            )}
          </Inline>
        );
        return (
          <Banner key={id} tone={TONES[type]} title={title} action={action}>
            <SafeHtml html={message} />
          </Banner>
        );
      })}
    </div>
  );
}
