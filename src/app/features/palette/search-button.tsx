import { Search } from 'lucide-react';
import { useEffect, useState, type ReactNode } from 'react';
import { Button } from '../../ui/button.tsx';
import { useMedia, WIDE } from '../../ui/use-media.ts';
import { Palette } from './palette.tsx';
import styles from './palette.module.css';

export function SearchButton(): ReactNode {
  const [open, setOpen] = useState(false);
  const wide = useMedia(WIDE);

  useEffect(() => {
    function toggle(event: KeyboardEvent): void {
      if (!(event.ctrlKey || event.metaKey) || event.key.toLowerCase() !== 'k') return;
      event.preventDefault();
      setOpen((was) => !was);
    }
    addEventListener('keydown', toggle, { capture: true });
    return () => removeEventListener('keydown', toggle, { capture: true });
  }, []);

  const shortcut = navigator.userAgent.includes('Mac') ? '⌘K' : 'Ctrl K';
  return (
    <>
      <Button
        variant="quiet"
        icon={Search}
        aria-label="Search everything"
        onPress={() => setOpen(true)}
      >
        {wide ? (
          <>
            Search <kbd className={styles.key}>{shortcut}</kbd>
          </>
        ) : undefined}
      </Button>
      {open && <Palette onClose={() => setOpen(false)} />}
    </>
  );
}
