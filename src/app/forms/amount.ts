import { parseMoney } from '../../domain/money.ts';

/** For fields that take money. */
export function amount(value: string): string | undefined {
  return value === '' || (parseMoney(value) ?? -1) >= 0
    ? undefined
    : 'Enter an amount such as 12.50.';
}
