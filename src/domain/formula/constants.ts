import { negate, ONE, type Fraction } from './fraction.ts';
import { fromReal, Real } from './powers.ts';

interface FormulaConstant {
  name: string;
  signature: string;
  help: string;
  /** Worked out when a formula that names it is compiled. */
  value: () => Fraction;
}

function constant(name: string, help: string, value: () => Fraction): FormulaConstant {
  return { name, signature: name, help, value };
}

export const FORMULA_CONSTANTS: readonly FormulaConstant[] = [
  constant('up', 'Makes price() round up', () => ONE),
  constant('down', 'Makes price() round down', () => negate(ONE)),
  constant('PI', 'Pi, about 3.1416', () => fromReal(Real.acos(-1))),
  constant('E', 'Euler’s number, about 2.7183', () => fromReal(Real.exp(1))),
  constant('LN2', 'Natural logarithm of 2', () => fromReal(Real.ln(2))),
  constant('LN10', 'Natural logarithm of 10', () => fromReal(Real.ln(10))),
  constant('LOG2E', 'Base 2 logarithm of E', () => fromReal(Real.div(1, Real.ln(2)))),
  constant('LOG10E', 'Base 10 logarithm of E', () => fromReal(Real.div(1, Real.ln(10)))),
  constant('SQRT1_2', 'Square root of one half', () => fromReal(Real.sqrt('0.5'))),
  constant('SQRT2', 'Square root of 2', () => fromReal(Real.sqrt(2))),
];
