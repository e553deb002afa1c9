import { Fragment, type ReactNode } from 'react';

import { findFunction } from '../../../domain/formula/functions.ts';
import { MAX_FORMULA_LENGTH } from '../../../domain/formula/parser.ts';
import { tokenize, type Token } from '../../../domain/formula/tokens.ts';
import styles from './formula-editor.module.css';

function colourOf({ kind, text }: Token): string | undefined {
  if (kind === 'variable' || text.startsWith('VAR_')) return styles.variable;
  if (kind !== 'name') return undefined;
  return findFunction(text) ? styles.function : styles.constant;
}

function Coloured({ text }: { text: string }): ReactNode {
  const tokens = tokenize(text);
  const endOf = (token: Token | undefined): number =>
    token ? token.position + token.text.length : 0;
  return (
    <>
      {tokens.map((token, index) => (
        <Fragment key={token.position}>
          {text.slice(endOf(tokens[index - 1]), token.position)}
          <span className={colourOf(token)}>{token.text}</span>
        </Fragment>
      ))}
      {text.slice(endOf(tokens.at(-1)))}
    </>
  );
}

/** An error covers the token that starts at it, all that is over the limit, or one character. */
function markLength(text: string, position: number): number {
  if (text.length > MAX_FORMULA_LENGTH) return text.length - position;
  return tokenize(text).find((token) => token.position === position)?.text.length ?? 1;
}

/** Lies under the text area, whose own text is transparent, and gives it its height. */
export function ColouredFormula({
  text,
  errorAt,
}: {
  text: string;
  errorAt: number | undefined;
}): ReactNode {
  const start = errorAt ?? Math.min(text.length, MAX_FORMULA_LENGTH);
  const end = errorAt === undefined ? start : start + markLength(text, start);
  const rest = text.slice(end);
  return (
    <div className={styles.coloured} aria-hidden>
      <Coloured text={text.slice(0, start)} />
      {end > start && <mark>{text.slice(start, end)}</mark>}
      {text.length > MAX_FORMULA_LENGTH ? rest : <Coloured text={rest} />}
      {/* A final line break takes up no room without another after it. */}
      {'\n'}
    </div>
  );
}
