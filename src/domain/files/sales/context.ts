import { invalidField } from '../../refusal.ts';
import type { SalesSettings } from '../../wire/import.ts';
import { quote, type Cells } from '../cells.ts';
import { currencyIn, foreignSignIn } from '../currency.ts';
import { dateOrderOf, dayIn, readDate, type DateOrder, type WrittenDate } from '../dates.ts';
import type { Row } from '../grid.ts';
import { headerOf, type Sheet } from '../mapping.ts';
import type { SalesLayout } from './layouts.ts';

const MONEY_FIELDS = ['total', 'price', 'orderTotal'];

export interface SaleDate extends WrittenDate {
  accountDay: string;
}

/** Gives a row's date, or the one that the user gave for rows without. Refuses a column in doubt. */
export function dateReader(
  sheet: Sheet<SalesLayout>,
  cells: Cells,
  timeZone: string,
  settings: SalesSettings,
): (row: Row) => SaleDate | undefined {
  const order = dateOrder(sheet, cells, settings.dates);
  const toAccountDay = dayIn(timeZone);
  let last: { text: string; date: SaleDate } | undefined;

  return (row) => {
    const day = cells.text(row, 'date');
    if (day === undefined)
      return settings.date ? { day: settings.date, accountDay: settings.date } : undefined;
    const text = `${day} ${cells.text(row, 'time') ?? ''}`.trim();
    if (text === last?.text) return last.date;

    const written = readDate(text, order) ?? readDate(day, order);
    if (!written) throw cells.fault('date', `${quote(day)} is not a date.`);
    last = { text, date: { ...written, accountDay: toAccountDay(written) } };
    return last.date;
  };
}

function dateOrder(
  sheet: Sheet<SalesLayout>,
  cells: Cells,
  given: DateOrder | undefined,
): DateOrder {
  if (given) return given;
  const texts = new Set(sheet.table.rows.map((row) => cells.text(row, 'date') ?? ''));
  const found = dateOrderOf([...texts]);
  if (found.kind === 'settled') return found.order;
  if (found.kind === 'ambiguous' && found.rival === 'month' && sheet.layout.dates)
    return sheet.layout.dates;

  const doubt =
    found.kind === 'ambiguous'
      ? `${found.example} could have its day or its ${found.rival} first`
      : `${found.examples[0]} has its day first but ${found.examples[1]} its month`;
  throw invalidField(
    'dates',
    `In the column "${headerOf(sheet, 'date')}", ${doubt}. Say which comes first.`,
  );
}

/** Gives a row's currency: its own, else the user's choice, else the one that the file names, else the account's. */
export function currencyReader(
  sheet: Sheet,
  cells: Cells,
  chosen: string | undefined,
  accounts: string,
): (row: Row) => string {
  const moneyFields = MONEY_FIELDS.filter((field) => cells.has(field));
  const stated = /amounts in (\S+)/i.exec(sheet.table.preamble)?.[1] ?? '';
  const fallback =
    chosen ??
    currencyIn([...moneyFields.map((field) => headerOf(sheet, field)), stated].join(' ')) ??
    accounts;

  return (row) => {
    const named = cells.text(row, 'currency');
    if (named === undefined) {
      const amounts = moneyFields.map((field) => cells.text(row, field) ?? '').join(' ');
      return (/[^\d\s.,-]/.test(amounts) ? currencyIn(amounts) : undefined) ?? fallback;
    }
    const code = named === '$' ? fallback : currencyIn(named.normalize('NFKC').toUpperCase());
    if (!code) throw cells.fault('currency', `${quote(named)} is not a currency code such as USD.`);
    return code;
  };
}

/** A notice if the amounts bear a sign that several currencies share, and `taken` is not one of them. */
export function doubtfulCurrency(sheet: Sheet, cells: Cells, taken: string): string[] {
  const field = MONEY_FIELDS.find((each) => cells.has(each));
  if (field === undefined || cells.has('currency')) return [];
  for (const row of sheet.table.rows) {
    const sign = foreignSignIn(cells.text(row, field) ?? '', taken);
    if (sign)
      return [`The amounts are in ${sign}, but are taken as ${taken}. Choose their currency.`];
  }
  return [];
}
