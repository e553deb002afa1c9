import { parseMoney } from '../../domain/money.ts';

/** For fields that take money. */
export function amount(value: string): string | undefined {
  return value === '' || (parseMoney(value) ?? -1) >= 0
    ? undefined
    : 'Enter an amount such as 12.50.';
}

/** For fields that take any number, which is kept as it is typed. */
export function decimal(value: string): string | undefined {
  return /^(-?(\d{1,12}(\.\d{1,12})?|\.\d{1,12}))?$/.test(value.trim())
    ? undefined
    : 'Enter a number such as 1.35.';
}
