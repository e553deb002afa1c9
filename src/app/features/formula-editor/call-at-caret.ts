import { findFunction, type FormulaFunction } from '../../../domain/formula/functions.ts';
import { tokenize } from '../../../domain/formula/tokens.ts';

export interface Call {
  called: FormulaFunction;
  /** Which of its parameters the caret is in. */
  parameter: number;
}

/** The innermost function whose parentheses are open at the caret. */
export function callAtCaret(text: string, caret: number): Call | undefined {
  const tokens = tokenize(text.slice(0, caret));
  const open: { called: FormulaFunction | undefined; commas: number }[] = [];
  for (const [index, token] of tokens.entries()) {
    const innermost = open.at(-1);
    if (token.text === '(')
      open.push({ called: findFunction(tokens[index - 1]?.text ?? ''), commas: 0 });
    if (token.text === ')') open.pop();
    if (token.text === ',' && innermost) innermost.commas++;
  }

  const { called, commas = 0 } = open.findLast((candidate) => candidate.called) ?? {};
  if (!called) return undefined;
  const last = called.most === Infinity ? called.parameters.length - 1 : Infinity;
  return { called, parameter: Math.min(commas, last) };
}
