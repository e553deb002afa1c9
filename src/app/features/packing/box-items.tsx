import { Check, Minus, Plus } from 'lucide-react';
import { useEffect, useRef, useState, type ReactNode } from 'react';
import { Button as AriaButton } from 'react-aria-components';
import type { CountedItem } from '../../../domain/packing/box.ts';
import { isPackable } from '../../../offline/packing-station/bench.ts';
import type { Bench, Feedback } from '../../../offline/packing-station/state.ts';
import type { Station } from '../../../offline/packing-station/station.ts';
import { formatCount } from '../../format.ts';
import { Button } from '../../ui/button.tsx';
import { CountDialog } from './entry-dialogs.tsx';
import { ItemName } from './item-name.tsx';
import styles from './items.module.css';

interface Props {
  station: Station;
  bench: Bench;
  feedback: Feedback;
}

function stateOf({ count, quantity }: CountedItem): 'open' | 'full' | 'over' {
  if (count === quantity) return 'full';
  return count > quantity ? 'over' : 'open';
}

export function BoxItems({ station, bench, feedback }: Props): ReactNode {
  const [typing, setTyping] = useState<CountedItem>();
  const locked = !isPackable(bench.order);
  const latestKey = 'item' in feedback ? feedback.item.key : undefined;
  const latest = useRef<HTMLLIElement>(null);
  useEffect(() => {
    latest.current?.scrollIntoView({ block: 'nearest' });
  }, [feedback]);

  return (
    <>
      <ul className={styles.items} aria-label="Items to pack">
        {bench.box.items.map((item) => (
          <li
            key={item.key}
            ref={item.key === latestKey ? latest : undefined}
            data-state={stateOf(item)}
          >
            <span className={styles.location}>{item.location || '—'}</span> <ItemName item={item} />{' '}
            <div className={styles.counter}>
              <Button
                icon={Minus}
                aria-label={`One less: ${item.title}`}
                isDisabled={locked || item.count === 0}
                onPress={() => void station.recount(item.key, (count) => count - 1)}
              />
              <AriaButton
                className={styles.count}
                isDisabled={locked}
                onPress={() => setTyping(item)}
              >
                <b>{formatCount(item.count)}</b> of {formatCount(item.quantity)}
              </AriaButton>
              <Button
                icon={stateOf(item) === 'full' ? Check : Plus}
                aria-label={`One more: ${item.title}`}
                isDisabled={locked || item.count >= item.quantity}
                onPress={() => void station.recount(item.key, (count) => count + 1)}
              />
            </div>
          </li>
        ))}
      </ul>
      {typing && (
        <CountDialog
          item={typing}
          onEnter={(count) => void station.recount(typing.key, () => count)}
          onClose={() => setTyping(undefined)}
        />
      )}
    </>
  );
}
