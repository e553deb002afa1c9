import { useEffect, useRef, type ReactNode } from 'react';

import type { Suggestion } from './completion.ts';
import styles from './formula-editor.module.css';

interface SuggestionListProps {
  /** An option's id is this, a hyphen and its index. */
  id: string;
  suggestions: readonly Suggestion[];
  active: number;
  onAccept: (chosen: Suggestion) => void;
}

export function SuggestionList({
  id,
  suggestions,
  active,
  onAccept,
}: SuggestionListProps): ReactNode {
  const list = useRef<HTMLUListElement>(null);
  useEffect(() => {
    list.current?.children[active]?.scrollIntoView({ block: 'nearest' });
  }, [active, suggestions.length]);

  return (
    <ul
      ref={list}
      id={id}
      role="listbox"
      aria-label="Suggestions"
      tabIndex={0}
      className={styles.suggestions}
      // The text area keeps the focus, and with it a phone's keyboard.
      onMouseDown={(event) => event.preventDefault()}
    >
      {suggestions.map((suggestion, index) => (
        <li
          key={suggestion.written}
          id={`${id}-${index}`}
          role="option"
          aria-selected={index === active}
          onClick={() => onAccept(suggestion)}
        >
          <code className={styles[suggestion.kind]}>{suggestion.signature}</code>{' '}
          <span>{suggestion.help}</span>
        </li>
      ))}
    </ul>
  );
}
