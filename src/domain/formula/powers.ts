import { Decimal } from 'decimal.js';

import { readDecimal } from './decimal-text.ts';
import { FormulaFailure } from './failure.ts';
import {
  asWhole,
  fraction,
  outOfRange,
  RESULT_DECIMALS,
  sign,
  WHOLE_DIGITS,
  WORKING_DECIMALS,
  ZERO,
  type Fraction,
} from './fraction.ts';

const GUARD_DIGITS = 7;
/** Above this an exact power has too many digits to be quick. */
const LARGEST_EXACT_EXPONENT = 64n;

/** For values that no fraction can hold. Even the largest keeps guard digits. */
export const Real = Decimal.clone({ precision: WHOLE_DIGITS + RESULT_DECIMALS + GUARD_DIGITS });

function notReal(): FormulaFailure {
  return new FormulaFailure('Result is not a real number: a negative value has no root');
}

function toReal({ top, bottom }: Fraction): Decimal {
  return Real.div(String(top), String(bottom));
}

export function fromReal(value: Decimal): Fraction {
  if (value.isNaN()) throw notReal();
  // Checked before it is written out, which for 9^9^9 would take 369 million digits.
  const read = value.e < WHOLE_DIGITS ? readDecimal(value.toFixed(WORKING_DECIMALS)) : null;
  if (!read) throw outOfRange();
  return read;
}

function exactPower({ top, bottom }: Fraction, exponent: bigint): Fraction {
  if (exponent >= 0n) return fraction(top ** exponent, bottom ** exponent);
  const inverse = top < 0n ? { top: -bottom, bottom: -top } : { top: bottom, bottom: top };
  return exactPower(inverse, -exponent);
}

export function power(base: Fraction, exponent: Fraction): Fraction {
  if (sign(base) === 0 && sign(exponent) < 0) throw new FormulaFailure('Division by zero');
  const times = asWhole(exponent);
  if (times === null) return sign(base) === 0 ? ZERO : fromReal(toReal(base).pow(toReal(exponent)));
  if (times >= -LARGEST_EXACT_EXPONENT && times <= LARGEST_EXACT_EXPONENT)
    return exactPower(base, times);
  return fromReal(toReal(base).pow(String(times)));
}

export function squareRoot(value: Fraction): Fraction {
  return sign(value) === 0 ? ZERO : fromReal(toReal(value).sqrt());
}
