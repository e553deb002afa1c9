import { FormulaFailure } from './failure.ts';

/** `top / bottom`, with `bottom` above zero. Not reduced: that costs more than it saves. */
export interface Fraction {
  readonly top: bigint;
  readonly bottom: bigint;
}

/** Every value, also on the way to a result, has at most this many digits before the point. */
export const WHOLE_DIGITS = 18;
/** The decimals that count. Those beyond are guard digits. */
export const RESULT_DECIMALS = 20;
/** A fraction finer than this is rounded, which keeps the cost of every operation small. */
export const WORKING_DECIMALS = 60;

const POWERS_OF_TEN = Array.from({ length: WORKING_DECIMALS + 1 }, (_, n) => 10n ** BigInt(n));

export function tenTo(exponent: number): bigint {
  return POWERS_OF_TEN[exponent] ?? 10n ** BigInt(exponent);
}

const RANGE = tenTo(WHOLE_DIGITS);
const RESULT_SCALE = tenTo(RESULT_DECIMALS);
const WORKING_SCALE = tenTo(WORKING_DECIMALS);

export function whole(top: bigint): Fraction {
  return { top, bottom: 1n };
}

export const ZERO = whole(0n);
export const ONE = whole(1n);

export function outOfRange(): FormulaFailure {
  return new FormulaFailure('Result out of range');
}

/** The nearest whole number. Halves go away from zero, as they do for money. */
export function nearestWhole({ top, bottom }: Fraction): bigint {
  return (2n * top + (top < 0n ? -bottom : bottom)) / (2n * bottom);
}

function rescale({ top, bottom }: Fraction, scale: bigint): Fraction {
  return { top: nearestWhole({ top: top * scale, bottom }), bottom: scale };
}

/** Makes a fraction, holding it to the range and the working decimals. */
export function fraction(top: bigint, bottom: bigint): Fraction {
  const size = top < 0n ? -top : top;
  if (size >= RANGE && size >= RANGE * bottom) throw outOfRange();
  return bottom > WORKING_SCALE ? rescale({ top, bottom }, WORKING_SCALE) : { top, bottom };
}

/** Removes the noise that roots and constants leave, so that `sqrt(2)^2` counts as 2. */
export function dropGuardDigits(value: Fraction): Fraction {
  return value.bottom > RESULT_SCALE ? rescale(value, RESULT_SCALE) : value;
}

export function sign(value: Fraction): -1 | 0 | 1 {
  const { top } = dropGuardDigits(value);
  if (top === 0n) return 0;
  return top < 0n ? -1 : 1;
}

export function compare(a: Fraction, b: Fraction): -1 | 0 | 1 {
  return sign({ top: a.top * b.bottom - b.top * a.bottom, bottom: a.bottom * b.bottom });
}

export function negate({ top, bottom }: Fraction): Fraction {
  return { top: -top, bottom };
}

export function add(a: Fraction, b: Fraction): Fraction {
  if (a.bottom === b.bottom) return fraction(a.top + b.top, a.bottom);
  return fraction(a.top * b.bottom + b.top * a.bottom, a.bottom * b.bottom);
}

export function subtract(a: Fraction, b: Fraction): Fraction {
  return add(a, negate(b));
}

export function multiply(a: Fraction, b: Fraction): Fraction {
  return fraction(a.top * b.top, a.bottom * b.bottom);
}

export function divide(a: Fraction, b: Fraction): Fraction {
  if (sign(b) === 0) throw new FormulaFailure('Division by zero');
  const top = a.top * b.bottom;
  const bottom = a.bottom * b.top;
  return bottom < 0n ? fraction(-top, -bottom) : fraction(top, bottom);
}

export function wholeAtOrBelow(value: Fraction): bigint {
  const { top, bottom } = dropGuardDigits(value);
  return (top < 0n ? top - bottom + 1n : top) / bottom;
}

export function wholeAtOrAbove(value: Fraction): bigint {
  return -wholeAtOrBelow(negate(value));
}

/** The value as a whole number, or null if it is not one. */
export function asWhole(value: Fraction): bigint | null {
  const { top, bottom } = dropGuardDigits(value);
  return top % bottom === 0n ? top / bottom : null;
}
