import { writeDecimal } from './decimal-text.ts';
import { evaluate, type ValueOf } from './evaluator.ts';
import { FormulaFailure } from './failure.ts';
import { parseFormula, type Expression } from './parser.ts';

export { FORMULA_CONSTANTS } from './constants.ts';
export { FORMULA_FUNCTIONS } from './functions.ts';

export interface FormulaError {
  message: string;
  /** The offset in the formula's text, from 0. */
  position: number;
}

/** It holds functions, so a worker is sent the text and compiles its own. */
export interface Formula {
  /** Distinct names, in order of appearance. */
  readonly variables: readonly string[];
  readonly root: Expression;
}

interface Failed {
  ok: false;
  error: FormulaError;
}

function failed(error: unknown): Failed {
  if (!(error instanceof FormulaFailure)) throw error;
  return { ok: false, error: { message: error.message, position: error.position ?? 0 } };
}

export function compileFormula(text: string): { ok: true; formula: Formula } | Failed {
  try {
    return { ok: true, formula: parseFormula(text) };
  } catch (error) {
    return failed(error);
  }
}

/** The value is plain decimal text of up to 20 decimals, for `parseMoney` to round once. */
export function evaluateFormula(
  formula: Formula,
  valueOf: ValueOf,
): { ok: true; value: string } | Failed {
  try {
    return { ok: true, value: writeDecimal(evaluate(formula.root, valueOf)) };
  } catch (error) {
    return failed(error);
  }
}
