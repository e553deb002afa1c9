import { FormulaFailure } from './failure.ts';
import {
  add,
  asWhole,
  compare,
  divide,
  dropGuardDigits,
  fraction,
  multiply,
  nearestWhole,
  negate,
  ONE,
  RESULT_DECIMALS,
  sign,
  subtract,
  tenTo,
  whole,
  WHOLE_DIGITS,
  wholeAtOrAbove,
  wholeAtOrBelow,
  ZERO,
  type Fraction,
} from './fraction.ts';

const HALF = fraction(1n, 2n);
const MINUS_ONE = negate(ONE);

function toStep(
  value: Fraction,
  given: Fraction | undefined,
  pick: typeof wholeAtOrBelow,
): Fraction {
  const step = given ?? (sign(value) < 0 ? MINUS_ONE : ONE);
  if (sign(step) === 0) throw new FormulaFailure('Step is zero');
  return multiply(step, whole(pick(divide(value, step))));
}

export function floor(value: Fraction, step?: Fraction): Fraction {
  return toStep(value, step, wholeAtOrBelow);
}

export function ceiling(value: Fraction, step?: Fraction): Fraction {
  return toStep(value, step, wholeAtOrAbove);
}

export function round(value: Fraction, decimals: Fraction = ZERO): Fraction {
  const places = asWhole(decimals);
  if (places === null || places < -WHOLE_DIGITS || places > RESULT_DECIMALS)
    throw new FormulaFailure(
      `Decimals must be a whole number from -${WHOLE_DIGITS} to ${RESULT_DECIMALS}`,
    );

  const { top, bottom } = dropGuardDigits(value);
  const scale = tenTo(Math.abs(Number(places)));
  if (places < 0n) return fraction(nearestWhole({ top, bottom: bottom * scale }) * scale, 1n);
  return fraction(nearestWhole({ top: top * scale, bottom }), scale);
}

function wholeToward(value: Fraction, direction: Fraction): bigint {
  if (compare(direction, ONE) === 0) return wholeAtOrAbove(value);
  if (compare(direction, MINUS_ONE) === 0) return wholeAtOrBelow(value);
  return wholeAtOrBelow(add(value, HALF));
}

export function price(value: Fraction, ending: Fraction, direction: Fraction = ZERO): Fraction {
  if (sign(ending) < 0 || compare(ending, ONE) >= 0)
    throw new FormulaFailure('Price ending must be at least 0 and below 1, such as 0.99');
  const units = wholeToward(subtract(value, ending), direction);
  return units > 0n ? add(whole(units), ending) : ending;
}
