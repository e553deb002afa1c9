import { useEffect, useRef, type ReactNode } from 'react';
import { useApp } from '../../data/context.tsx';
import { countOf } from '../../format.ts';
import { beep } from '../../ui/beep.ts';
import { RejectedItem } from '../sync/needs-attention.tsx';
import styles from './station.module.css';

/** Boxes that were closed here but refused by the server. A packer does not look at the sync menu. */
export function RejectedBoxes(): ReactNode {
  const rejections = useApp().rejections.filter(
    ({ command }) => command.name === 'order.setStatus',
  );
  const count = rejections.length;
  const heard = useRef(count);

  useEffect(() => {
    if (count > heard.current) beep('danger');
    heard.current = count;
  }, [count]);

  if (count === 0) return null;
  return (
    <section className={styles.rejected} aria-label="Not accepted">
      <h2 role="alert">{countOf(count, 'change was', 'changes were')} not accepted</h2>
      <ul>
        {rejections.map((rejection) => (
          <RejectedItem key={rejection.id} rejection={rejection} />
        ))}
      </ul>
    </section>
  );
}
