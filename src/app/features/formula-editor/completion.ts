import { FORMULA_CONSTANTS, FORMULA_FUNCTIONS } from '../../../domain/formula/formula.ts';
import { tokenize, type Token } from '../../../domain/formula/tokens.ts';

export interface FormulaVariable {
  name: string;
  help: string;
}

export interface Suggestion {
  kind: 'variable' | 'function' | 'constant';
  name: string;
  /** As the list shows it. */
  signature: string;
  /** As a formula spells it. */
  written: string;
  help: string;
}

/** The suggestions, and the stretch of text that the chosen one replaces. */
export interface Completion {
  from: number;
  to: number;
  suggestions: Suggestion[];
}

export interface Edit {
  from: number;
  to: number;
  insert: string;
  caret: number;
}

const BUILT_IN: readonly Suggestion[] = [
  ...FORMULA_FUNCTIONS.map(({ name, signature, help }): Suggestion => {
    return { kind: 'function', name, signature, written: `${name}()`, help };
  }),
  ...FORMULA_CONSTANTS.map(({ name, signature, help }): Suggestion => {
    return { kind: 'constant', name, signature, written: name, help };
  }),
];

function suggestVariable({ name, help }: FormulaVariable): Suggestion {
  const written = /^VAR_\w+$/.test(name) ? name : `{${name}}`;
  return { kind: 'variable', name, signature: written, written, help };
}

function isBeingTyped({ kind, text, position }: Token, caret: number): boolean {
  if (kind !== 'name' && kind !== 'variable') return false;
  const closers = /[}\]]$/.test(text) ? 1 : 0;
  return position < caret && caret <= position + text.length - closers;
}

/** Names that begin with what was typed, then names that hold it further in. */
function matching(candidates: readonly Suggestion[], typed: string): Suggestion[] {
  const wanted = typed.toLowerCase();
  const rank = ({ name }: Suggestion): number => {
    if (name === typed) return 0;
    return name.toLowerCase().startsWith(wanted) ? 1 : 2;
  };
  return candidates
    .filter(({ name }) => name.toLowerCase().includes(wanted))
    .sort((a, b) => rank(a) - rank(b));
}

/** Completes the name at the caret. Null where there is none, or it is already complete. */
export function completeName(
  text: string,
  caret: number,
  variables: readonly FormulaVariable[],
): Completion | null {
  const token = tokenize(text).find((candidate) => isBeingTyped(candidate, caret));
  if (!token) return null;

  const braced = token.kind === 'variable';
  const candidates = [...variables.map(suggestVariable), ...(braced ? [] : BUILT_IN)];
  const suggestions = matching(candidates, text.slice(token.position + (braced ? 1 : 0), caret));
  if (suggestions.every(({ written }) => written === token.text)) return null;

  // A brace typed in front of other text must not swallow that text.
  const unclosed = braced && !/[}\]]$/.test(token.text);
  const to = unclosed ? caret : token.position + token.text.length;
  return { from: token.position, to, suggestions };
}

export function everything(caret: number, variables: readonly FormulaVariable[]): Completion {
  return { from: caret, to: caret, suggestions: [...variables.map(suggestVariable), ...BUILT_IN] };
}

/** A function leaves the caret inside its parentheses, and reuses those that already follow. */
export function editFor(text: string, { from, to }: Completion, chosen: Suggestion): Edit {
  const { kind, name, written } = chosen;
  if (kind !== 'function') return { from, to, insert: written, caret: from + written.length };
  return { from, to, insert: text[to] === '(' ? name : written, caret: from + name.length + 1 };
}
