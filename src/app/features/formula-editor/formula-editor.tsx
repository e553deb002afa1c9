import { Plus } from 'lucide-react';
import { Fragment, useId, useMemo, useRef, useState, type ReactNode } from 'react';
import { VisuallyHidden } from 'react-aria-components';

import { compileFormula, type FormulaError } from '../../../domain/formula/formula.ts';
import { Button } from '../../ui/button.tsx';
import fields from '../../ui/fields.module.css';
import { callAtCaret, type Call } from './call-at-caret.ts';
import { ColouredFormula } from './coloured-formula.tsx';
import type { FormulaVariable } from './completion.ts';
import styles from './formula-editor.module.css';
import { SuggestionList } from './suggestion-list.tsx';
import { useCompletion } from './use-completion.ts';

interface FormulaEditorProps {
  label: string;
  name: string;
  value: string;
  onChange: (value: string) => void;
  /** Shown in place of the editor's own message. */
  error?: string;
  variables: readonly FormulaVariable[];
}

/** An empty field is not a mistake until its form says so. */
function mistakeIn(text: string): FormulaError | undefined {
  if (text.trim() === '') return undefined;
  const compiled = compileFormula(text);
  return compiled.ok ? undefined : compiled.error;
}

function Signature({ called, parameter }: Call): ReactNode {
  return (
    <>
      <code>
        {called.name}(
        {called.parameters.map((name, index) => (
          <Fragment key={name}>
            {index > 0 && ', '}
            {index === parameter ? <strong>{name}</strong> : name}
          </Fragment>
        ))}
        )
      </code>{' '}
      <span>{called.help}</span>
    </>
  );
}

export function FormulaEditor({
  label,
  name,
  value,
  onChange,
  error,
  variables,
}: FormulaEditorProps): ReactNode {
  const id = useId();
  const input = useRef<HTMLTextAreaElement>(null);
  const [visited, setVisited] = useState(false);
  const completer = useCompletion(input, value, onChange, variables);
  const { suggestions, active } = completer;
  const listed = suggestions.length > 0;

  const found = useMemo(() => mistakeIn(value), [value]);
  // While the list is open, the mistake is most often the name that is being typed.
  const mistake = listed ? undefined : found;
  const message = error ?? mistake?.message;
  // Kept after the focus leaves: a line that vanished then would move what is being clicked.
  const call = visited ? callAtCaret(value, completer.caret) : undefined;

  return (
    <div className={fields.field}>
      <label className={fields.label} htmlFor={id}>
        {label}
      </label>
      <div
        className={styles.editor}
        onBlur={(event) => {
          if (!event.currentTarget.contains(event.relatedTarget)) completer.close();
        }}
      >
        <div className={styles.text}>
          <ColouredFormula text={value} errorAt={mistake?.position} />
          <textarea
            ref={input}
            id={id}
            name={name}
            value={value}
            autoCapitalize="off"
            autoComplete="off"
            autoCorrect="off"
            spellCheck={false}
            aria-autocomplete="list"
            aria-haspopup="listbox"
            aria-controls={listed ? `${id}-list` : undefined}
            aria-activedescendant={listed ? `${id}-list-${active}` : undefined}
            aria-invalid={message !== undefined}
            aria-describedby={message === undefined ? `${id}-hint` : `${id}-error ${id}-hint`}
            onChange={({ target }) => {
              onChange(target.value);
              completer.typed(target.selectionEnd);
            }}
            onSelect={({ currentTarget }) => completer.moved(currentTarget.selectionEnd)}
            onFocus={() => setVisited(true)}
            onKeyDown={completer.onKeyDown}
          />
        </div>
        <div className={styles.bar}>
          <p id={`${id}-hint`} className={styles.hint}>
            {call ? <Signature {...call} /> : 'Type a name, or { for a variable.'}
          </p>
          <Button
            variant="quiet"
            icon={Plus}
            aria-haspopup="listbox"
            aria-expanded={listed}
            preventFocusOnPress
            onPress={completer.toggle}
          >
            Insert
          </Button>
        </div>
        {listed && (
          <SuggestionList
            id={`${id}-list`}
            suggestions={suggestions}
            active={active}
            onAccept={completer.accept}
          />
        )}
      </div>
      {message !== undefined && (
        <span id={`${id}-error`} className={fields.error}>
          {message}
        </span>
      )}
      <VisuallyHidden aria-live="polite">
        {listed && `${suggestions.length} suggested. Arrow keys choose, Enter inserts.`}
        {mistake && `Mistake at character ${mistake.position + 1}`}
      </VisuallyHidden>
    </div>
  );
}
