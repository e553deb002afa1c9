import { z } from 'zod';
import { MAX_MILLS, type Mills } from '../../../domain/money.ts';
import { currencyCode } from '../fields.ts';

/** Square counts in a currency's smallest unit: cents, but whole yen. */
function millsPerUnit(currency: string): number {
  const format = new Intl.NumberFormat('en', { style: 'currency', currency });
  return 10 ** (3 - (format.resolvedOptions().maximumFractionDigits ?? 2));
}

export const money = z
  .object({ amount: z.int().min(0).default(0), currency: currencyCode })
  .transform(({ amount, currency }) => (amount * millsPerUnit(currency)) as Mills)
  .refine((amount) => amount <= MAX_MILLS, 'The amount is too large.');

export function toMoney(amount: Mills, currency: string): { amount: number; currency: string } {
  return { amount: Math.round(amount / millsPerUnit(currency)), currency };
}
