import { useNavigate } from '@tanstack/react-router';
import { Search } from 'lucide-react';
import {
  useEffect,
  useEffectEvent,
  useId,
  useState,
  type KeyboardEvent,
  type ReactNode,
} from 'react';
import { Dialog, Modal, ModalOverlay } from 'react-aria-components';
import { cx } from '../../ui/class-names.ts';
import { TwoLines } from '../../ui/layout.tsx';
import overlays from '../../ui/overlays.module.css';
import { TOUCH, useMedia } from '../../ui/use-media.ts';
import { showQuickView } from '../quick-view/state.tsx';
import styles from './palette.module.css';
import { useResults, type SearchResult } from './use-results.ts';

export function Palette({ onClose }: { onClose: () => void }): ReactNode {
  const navigate = useNavigate();
  const id = useId();
  const isTouch = useMedia(TOUCH);
  const [search, setSearch] = useState('');
  const [position, setPosition] = useState(0);
  // A scanner's Enter comes before the results for its code do, and then waits for them.
  const [entered, setEntered] = useState<'open' | 'peek'>();
  const { results, settled } = useResults(search);
  const active = Math.min(position, results.length - 1);

  function choose({ href, subject }: SearchResult, peek: boolean): void {
    onClose();
    if (peek && subject) showQuickView(subject);
    else void navigate({ href });
  }

  const chooseActive = useEffectEvent(() => {
    if (results[active]) choose(results[active], entered === 'peek');
  });
  useEffect(() => {
    if (entered && settled) chooseActive();
  }, [entered, settled]);
  useEffect(() => {
    document.getElementById(`${id}-${active}`)?.scrollIntoView({ block: 'nearest' });
  }, [id, active]);

  function onKeyDown(event: KeyboardEvent): void {
    if (event.key === 'Enter') setEntered(event.shiftKey ? 'peek' : 'open');
    if (event.key !== 'ArrowDown' && event.key !== 'ArrowUp') return;
    event.preventDefault();
    setPosition(
      (active + (event.key === 'ArrowDown' ? 1 : -1) + results.length) %
        Math.max(1, results.length),
    );
  }

  function onType(text: string): void {
    setSearch(text);
    setPosition(0);
    setEntered(undefined);
  }

  return (
    <ModalOverlay isOpen isDismissable onOpenChange={onClose} className={overlays.scrim}>
      <Modal className={cx(overlays.surface, styles.palette)}>
        <Dialog aria-label="Search everything">
          <div className={styles.field}>
            <Search />
            <input
              role="combobox"
              aria-label="Find a product, order or screen"
              placeholder="Find a product, order or screen"
              aria-expanded
              aria-controls={id}
              aria-activedescendant={active >= 0 ? `${id}-${active}` : undefined}
              autoComplete="off"
              autoFocus
              value={search}
              onChange={(event) => onType(event.target.value)}
              onKeyDown={onKeyDown}
            />
          </div>
          <ul id={id} role="listbox" aria-label="Results" className={styles.results} tabIndex={-1}>
            {results.map((result, index) => (
              <li
                key={result.href}
                id={`${id}-${index}`}
                role="option"
                aria-selected={index === active}
                onPointerMove={() => setPosition(index)}
                onClick={(event) => choose(result, event.shiftKey)}
              >
                <result.icon />
                <TwoLines second={result.detail}>{result.title}</TwoLines>
              </li>
            ))}
          </ul>
          {results.length === 0 ? (
            <p className={styles.hint}>
              Nothing matches. An order that closed over 30 days ago is found by its whole number,
              online.
            </p>
          ) : (
            !isTouch && <p className={styles.hint}>Enter opens. Shift+Enter shows a quick view.</p>
          )}
        </Dialog>
      </Modal>
    </ModalOverlay>
  );
}
