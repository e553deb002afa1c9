import { X } from 'lucide-react';
import type { ReactNode } from 'react';
import { useSnapshot } from 'valtio';
import { dismissToast, toasts } from '../state/toasts.ts';
import { Button } from '../ui/button.tsx';
import { cx } from '../ui/class-names.ts';
import styles from './toasts.module.css';

export function Toasts(): ReactNode {
  const { shown } = useSnapshot(toasts);
  return (
    // The attribute keeps toasts readable and pressable while a dialog is open.
    <div className={styles.toasts} aria-live="polite" data-react-aria-top-layer>
      {shown.map(({ id, tone, text, action }) => (
        <div
          key={id}
          className={cx(styles.toast, tone === 'danger' && styles.danger)}
          role={tone === 'danger' ? 'alert' : 'status'}
        >
          <span>{text}</span>
          {action && (
            <Button
              onPress={() => {
                dismissToast(id);
                action.run();
              }}
            >
              {action.label}
            </Button>
          )}
          <Button variant="quiet" icon={X} aria-label="Dismiss" onPress={() => dismissToast(id)} />
        </div>
      ))}
    </div>
  );
}
