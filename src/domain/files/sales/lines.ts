import { Decimal } from 'decimal.js';
import { groupBy, sumOf } from '../../collections.ts';
import { MAX_MILLS, NO_MONEY, parseMoney, type Mills } from '../../money.ts';
import { MAX_SKU_LENGTH } from '../../products/sku.ts';
import { storableText } from '../../text.ts';
import { MINUTE_MS } from '../../time.ts';
import { MAX_UNITS } from '../../wire/scalars.ts';
import { attempt, RowFault, type Cells } from '../cells.ts';
import type { SaleDate } from './context.ts';
import type { SaleRow } from './orders.ts';

const MAX_TITLE_LENGTH = 500;
const MAX_ORDER_LENGTH = 200;
/** A negative amount under such a name takes money off, and brings no goods back. */
const DISCOUNT = /^(discount|coupon|voucher|promo(tion)?|rabatt|gutschein)(s|code)?(?![a-z])/i;

export interface SaleLine {
  row: number;
  /** In the account's time zone. Null only while a file without dates has been given none. */
  day: string | null;
  order: string | null;
  sku: string | null;
  title: string;
  /** Both are negative for a return. */
  quantity: number;
  total: Mills;
  currency: string;
  /** Since 1970, by UTC if the file names its zone and else by the file's own clock. */
  minute?: number;
  isZoned?: true;
  isCancelled?: true;
  warning?: string;
}

export interface Amounts {
  quantity: number;
  total: Mills;
}

function mills(cells: Cells, field: string, digits: string): Mills {
  const amount = parseMoney(digits);
  if (amount === null) throw cells.fault(field, `The amount is above ${MAX_MILLS / 1000}.`);
  return amount;
}

export function amountIn(row: SaleRow, cells: Cells, field: string): Mills | undefined {
  const digits = cells.number(row, field);
  return digits === undefined ? undefined : mills(cells, field, digits);
}

export function returnOf({ quantity, total }: Amounts): Amounts {
  return { quantity: 0 - Math.abs(quantity), total: (0 - Math.abs(total)) as Mills };
}

/** A line's own total stands. Without one it is the price times the quantity, rounded once. */
export function amountsOf(
  row: SaleRow,
  cells: Cells,
  share: Mills | undefined,
): Amounts & { warning?: string } {
  const written = cells.has('quantity') ? cells.number(row, 'quantity') : '1';
  const own = amountIn(row, cells, 'total');
  // Money may go back without any goods.
  if (written === undefined && !(own && (own < 0 || row.kind === 'return')))
    throw cells.fault('quantity', 'The cell is empty.');
  const exact = Number(written ?? 0);
  if (Math.abs(exact) > MAX_UNITS)
    throw cells.fault('quantity', `The quantity is above ${MAX_UNITS}.`);

  const known = own ?? priceTimes(row, cells, written ?? '0') ?? share;
  const quantity = Math.sign(exact) * Math.max(1, Math.round(Math.abs(exact))) + 0;
  const isDiscount = DISCOUNT.test(cells.text(row, 'title') ?? cells.text(row, 'sku') ?? '');
  if (isDiscount && quantity > 0 && known && known < 0) return { quantity: 0, total: known };
  const amounts = { quantity, total: known ?? NO_MONEY };
  const isReturn = row.kind === 'return' || quantity < 0 || amounts.total < 0;

  const moneyField = ['total', 'price'].find((field) => cells.has(field));
  const warnings = [
    quantity !== exact &&
      cells.fault('quantity', `${exact} is not a whole number. It is imported as ${quantity}.`)
        .message,
    known === undefined &&
      moneyField &&
      cells.fault(moneyField, 'There is no amount. The sale is imported without a value.').message,
  ];
  return {
    ...(isReturn ? returnOf(amounts) : amounts),
    warning: warnings.filter(Boolean).join(' '),
  };
}

function priceTimes(row: SaleRow, cells: Cells, quantity: string): Mills | undefined {
  const price = cells.number(row, 'price');
  return price === undefined
    ? undefined
    : mills(cells, 'price', new Decimal(price).times(quantity).toFixed());
}

/** Where only an order has a total, its lines share it by their quantities, to the cent. */
export function sharesOfOrderTotals(rows: readonly SaleRow[], cells: Cells): Map<SaleRow, Mills> {
  const shares = new Map<SaleRow, Mills>();
  if (!cells.has('orderTotal') || cells.has('price') || cells.has('total')) return shares;
  const unitsOf = (row: SaleRow): number => {
    const digits = attempt(() => cells.number(row, 'quantity'));
    return digits instanceof RowFault ? 0 : Math.abs(Number(digits ?? 1));
  };

  for (const lines of groupBy(rows, (row) => row.orderKey ?? row).values()) {
    let units = sumOf(lines, unitsOf);
    let left: number | undefined;
    for (const line of lines) {
      const total = attempt(() => amountIn(line, cells, 'orderTotal'));
      left ??= total instanceof RowFault ? 0 : (total ?? 0);
      const own = unitsOf(line);
      const share = own >= units ? left : Math.round((left * own) / units / 10) * 10;
      shares.set(line, share as Mills);
      [left, units] = [left - share, units - own];
    }
  }
  return shares;
}

/** What a line is about. A code that a spreadsheet has ruined is left out, and the sale still counts. */
export function subjectOf(
  row: SaleRow,
  cells: Cells,
): Pick<SaleLine, 'order' | 'sku' | 'title' | 'warning'> {
  const warnings: string[] = [];
  function code(field: string, maxLength: number): string | null {
    const value = attempt(() => cells.code(row, field));
    if (!(value instanceof RowFault))
      return value === undefined ? null : storableText(value, maxLength);
    warnings.push(`${value.message} The sale is imported without it.`);
    return null;
  }
  const variation = cells.text(row, 'variation');
  const names = [
    cells.text(row, 'title'),
    variation?.toLowerCase() === 'regular' ? undefined : variation,
  ];
  return {
    order: code('order', MAX_ORDER_LENGTH),
    sku: code('sku', MAX_SKU_LENGTH),
    title: storableText(names.filter(Boolean).join(' - ').replace(/\s+/g, ' '), MAX_TITLE_LENGTH),
    warning: warnings.join(' ') || undefined,
  };
}

/** A spreadsheet gives a bare day as its midnight, which is no time. */
export function timeOf(date: SaleDate | undefined): Pick<SaleLine, 'minute' | 'isZoned'> {
  if (!date || (!date.minutes && date.offsetMinutes === undefined)) return {};
  const minute = Date.parse(date.day) / MINUTE_MS + (date.minutes ?? 0);
  return date.offsetMinutes === undefined
    ? { minute }
    : { minute: minute - date.offsetMinutes, isZoned: true };
}
