import { readDecimal, readNumber } from './decimal-text.ts';
import { FormulaFailure, located } from './failure.ts';
import { sign, type Fraction } from './fraction.ts';
import type { Expression } from './parser.ts';

export type ValueOf = (name: string) => string | number | null | undefined;

/** Takes `unknown`, because looking up `{constructor}` in a plain object finds a function. */
function readVariable(name: string, given: unknown): Fraction {
  const value = typeof given === 'string' ? given.trim() : given;
  if (value === undefined || value === null || value === '')
    throw new FormulaFailure(`Variable has no value: ${name}`);

  if (typeof value === 'string') {
    const read = readDecimal(value);
    if (read) return read;
    throw new FormulaFailure(`Strings are not allowed in math operations: ${name} holds text`);
  }
  const read = typeof value === 'number' ? readNumber(value) : null;
  if (read) return read;
  throw new FormulaFailure(`Variable is not a number: ${name}`);
}

export function evaluate(expression: Expression, valueOf: ValueOf): Fraction {
  try {
    switch (expression.kind) {
      case 'number':
        return expression.value;
      case 'variable':
        return readVariable(expression.name, valueOf(expression.name));
      case 'operation':
        return expression.apply(
          evaluate(expression.left, valueOf),
          evaluate(expression.right, valueOf),
        );
      case 'call':
        return expression.apply(...expression.inputs.map((input) => evaluate(input, valueOf)));
      case 'choice': {
        const holds = sign(evaluate(expression.test, valueOf)) !== 0;
        return evaluate(holds ? expression.yes : expression.no, valueOf);
      }
    }
  } catch (error) {
    throw located(error, expression.position);
  }
}
