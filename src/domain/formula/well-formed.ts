import { FormulaFailure } from './failure.ts';
import { isOperator } from './operators.ts';
import type { Token } from './tokens.ts';

function checkVariable({ text, position }: Token, formula: string): void {
  const closer = text.startsWith('{') ? '}' : ']';
  if (text.endsWith(closer)) {
    if (text.length > 2) return;
    throw new FormulaFailure('Could not parse formula: the variable has no name', position);
  }

  const stop = position + text.replace(/[}\]]$/, '').length;
  const [character] = formula.slice(stop, stop + 2);
  if (character === undefined)
    throw new FormulaFailure(
      `Could not parse formula: close the variable with ${closer}`,
      position,
    );
  const shown = character.trim() === '' ? 'a space' : character;
  throw new FormulaFailure(`Character not allowed within a named variable: ${shown}`, stop);
}

function checkToken(token: Token, formula: string): void {
  const { kind, text, position } = token;
  if (kind === 'variable') checkVariable(token, formula);
  if (kind === 'string')
    throw new FormulaFailure('Strings are not allowed in math operations', position);
  if (kind === 'operator' && !isOperator(text))
    throw new FormulaFailure(`Operator not allowed: ${text}`, position);
  if (kind === 'unknown')
    throw new FormulaFailure(`Could not parse formula: ${text} is not allowed here`, position);
}

/** Refuses what is wrong whatever surrounds it: bad tokens, and parentheses that do not pair up. */
export function checkWellFormed(tokens: readonly Token[], formula: string): void {
  const open: Token[] = [];
  for (const token of tokens) {
    checkToken(token, formula);
    if (token.text === '(') open.push(token);
    if (token.text === ')' && !open.pop())
      throw new FormulaFailure('Too many closing parentheses', token.position);
  }
  const unclosed = open.pop();
  if (unclosed) throw new FormulaFailure('Too many opening parentheses', unclosed.position);
}
