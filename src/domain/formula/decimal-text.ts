import {
  fraction,
  nearestWhole,
  outOfRange,
  RESULT_DECIMALS,
  tenTo,
  WHOLE_DIGITS,
  WORKING_DECIMALS,
  type Fraction,
} from './fraction.ts';

const DECIMAL = /^([+-]?)(\d*)(?:\.(\d*))?$/;

/** A double holds any whole number of this many digits exactly. */
const SAFE_DIGITS = 15;
const CODE_OF_ZERO = 48;

/** Nearly every input is a short amount with no sign, and this reads those without making strings. */
function readShortAmount(text: string): Fraction | null {
  if (text === '' || text.length > SAFE_DIGITS) return null;
  const point = text.indexOf('.', 1);
  let digits = 0;
  for (let index = 0; index < text.length; index++) {
    if (index === point) continue;
    const digit = text.charCodeAt(index) - CODE_OF_ZERO;
    if (digit < 0 || digit > 9) return null;
    digits = digits * 10 + digit;
  }
  return { top: BigInt(digits), bottom: tenTo(point < 0 ? 0 : text.length - point - 1) };
}

function readAnyDecimal(text: string): Fraction | null {
  const match = DECIMAL.exec(text);
  if (!match) return null;
  const [, sign, wholePart = '', fractionPart = ''] = match;
  if (wholePart === '' && fractionPart === '') return null;

  // Both parts are bounded first, because reading a long BigInt takes quadratic time.
  const digits = wholePart.length > WHOLE_DIGITS ? wholePart.replace(/^0+/, '') : wholePart;
  if (digits.length > WHOLE_DIGITS) throw outOfRange();
  const decimals = fractionPart.slice(0, WORKING_DECIMALS);
  const top = BigInt(digits + decimals);
  return fraction(sign === '-' ? -top : top, tenTo(decimals.length));
}

/** Reads plain decimal text. Null if it is anything else. */
export function readDecimal(text: string): Fraction | null {
  return readShortAmount(text) ?? readAnyDecimal(text);
}

/** Reads a number as the decimal that it prints as, so 0.1 is one tenth. Null unless it is finite. */
export function readNumber(value: number): Fraction | null {
  if (Number.isSafeInteger(value)) return fraction(BigInt(value), 1n);
  const [mantissa = '', exponent = '0'] = String(value).split('e');
  const read = readDecimal(mantissa);
  if (!read) return null;
  const shift = Number(exponent);
  return fraction(read.top * tenTo(Math.max(shift, 0)), read.bottom * tenTo(Math.max(-shift, 0)));
}

/** Plain decimal text without guard digits, trailing zeros or an exponent. */
export function writeDecimal({ top, bottom }: Fraction): string {
  const scaled = nearestWhole({ top: top * tenTo(RESULT_DECIMALS), bottom });
  const digits = String(scaled < 0n ? -scaled : scaled).padStart(RESULT_DECIMALS + 1, '0');
  const point = digits.length - RESULT_DECIMALS;
  let end = digits.length;
  while (end > point && digits[end - 1] === '0') end--;

  const decimals = end > point ? `.${digits.slice(point, end)}` : '';
  return `${scaled < 0n ? '-' : ''}${digits.slice(0, point)}${decimals}`;
}
