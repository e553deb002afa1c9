import { Copy } from 'lucide-react';
import { useRef, type ReactNode } from 'react';
import { showToast } from '../state/toasts.ts';
import { Button } from './button.tsx';
import styles from './secret.module.css';

/** Text that is shown once, to be copied. */
export function Secret({ label, children }: { label: string; children: string }): ReactNode {
  const text = useRef<HTMLOutputElement>(null);

  async function copy(): Promise<void> {
    try {
      await navigator.clipboard.writeText(children);
      showToast('Copied.');
    } catch {
      // Plain HTTP has no clipboard to write to.
      if (text.current) getSelection()?.selectAllChildren(text.current);
      showToast('The text is selected. Copy it with your keyboard or menu.');
    }
  }

  return (
    <div className={styles.secret}>
      <output ref={text} aria-label={label}>
        {children}
      </output>
      <Button icon={Copy} onPress={() => void copy()}>
        Copy
      </Button>
    </div>
  );
}

export function QrCode({ src, label }: { src: string; label: string }): ReactNode {
  return <img className={styles.qr} src={src} alt={label} width={200} height={200} />;
}
