/** An amount in thousandths of the currency's main unit. Always an integer. */
export type Mills = number & { readonly unit: 'mills' };

/** One thousand million main units: a thousand such amounts still add up exactly. */
export const MAX_MILLS = 1e12;
export const NO_MONEY = 0 as Mills;
export const PRICE_DECIMALS = 2;
export const COST_DECIMALS = 3;

const DECIMAL = /^([+-]?)(\d*)(?:\.(\d*))?$/;

/** Reads a decimal amount, rounding half away from zero once. Null if it is not one. */
export function parseMoney(input: string | number, decimals: 2 | 3 = 3): Mills | null {
  const [, sign, whole = '', fraction = ''] = DECIMAL.exec(String(input).trim()) ?? [];
  if (whole === '' && fraction === '') return null;

  const kept = Number(whole + fraction.padEnd(decimals, '0').slice(0, decimals));
  const roundsUp = fraction.charAt(decimals) >= '5';
  const mills = (roundsUp ? kept + 1 : kept) * 10 ** (3 - decimals);
  if (mills > MAX_MILLS) return null;
  return (sign === '-' && mills !== 0 ? -mills : mills) as Mills;
}

/** Null also where there is no amount. */
export function parseOptionalMoney(input: string | null | undefined): Mills | null {
  return parseMoney(input ?? '');
}

/** Writes an amount with two decimals, or three where it has a fraction of a cent. */
export function formatMoney(amount: Mills | bigint): string {
  const digits = String(amount)
    .slice(amount < 0 ? 1 : 0)
    .padStart(4, '0');
  const fraction = digits.slice(-3, digits.endsWith('0') ? -1 : undefined);
  return `${amount < 0 ? '-' : ''}${digits.slice(0, -3)}.${fraction}`;
}

export function formatOptionalMoney(amount: Mills | null): string | null {
  return amount === null ? null : formatMoney(amount);
}

export function multiplyMoney(amount: Mills, quantity: number): Mills {
  return (amount * quantity) as Mills;
}

export function sumMoney(amounts: readonly Mills[]): Mills {
  return amounts.reduce<number>((sum, amount) => sum + amount, 0) as Mills;
}
