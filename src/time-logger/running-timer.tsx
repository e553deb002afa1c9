import { Pencil, Square } from 'lucide-react';
import { useEffect, useState, type ReactNode } from 'react';
import { Button } from '../app/ui/button.tsx';
import { Muted } from '../app/ui/layout.tsx';
import { secondsBetween, type TimeEntry } from '../domain/time-logs/entries.ts';
import { formatSpan, formatStopwatch, nameOf } from './format.ts';
import styles from './time-logger.module.css';

/** Well under a second, so that the display never seems to skip one. */
const TICK_MS = 250;

interface Props {
  entry: TimeEntry;
  onEdit: () => void;
  onStop: () => void;
}

/** A running timer is just an entry with no end, so nothing has to keep counting while the app is closed. */
export function RunningTimer({ entry, onEdit, onStop }: Props): ReactNode {
  const [now, setNow] = useState(() => new Date().toISOString());
  useEffect(() => {
    const timer = setInterval(() => setNow(new Date().toISOString()), TICK_MS);
    return () => clearInterval(timer);
  }, []);

  return (
    <section className={styles.running} aria-label="Running">
      <h2>{nameOf(entry)}</h2>
      <span role="timer">{formatStopwatch(secondsBetween(entry.start, now))}</span>
      <Muted>{formatSpan(entry)}</Muted>
      <div>
        <Button variant="primary" icon={Square} onPress={onStop}>
          Stop
        </Button>
        <Button icon={Pencil} aria-label="Edit" onPress={onEdit} />
      </div>
    </section>
  );
}
