import { DAY_MS, MINUTE_MS } from '../time.ts';

export const DATE_ORDERS = ['day-first', 'month-first', 'year-first'] as const;
export type DateOrder = (typeof DATE_ORDERS)[number];

/** A date as it was written. */
export interface WrittenDate {
  /** YYYY-MM-DD. */
  day: string;
  /** Since midnight. */
  minutes?: number;
  /** East of UTC, if the cell names its zone. */
  offsetMinutes?: number;
}

/** The first letters of the months in English, German, French, Spanish and Dutch. */
const MONTHS = [
  /^(jan|ene)/,
  /^(feb|fev)/,
  /^(mar|maa|mrz|mrt)/,
  /^(apr|avr|abr)/,
  /^(may|mai|mei)/,
  /^(jun|juin)/,
  /^(jul|juil)/,
  /^(aug|aou|ago)/,
  /^sep/,
  /^(oct|okt)/,
  /^nov/,
  /^(dec|dez|dic)/,
];

/** Hours east of UTC. A zone that is not here, or that several places share, leaves the day as written. */
const ZONES: Partial<Record<string, number>> = {
  ...{ z: 0, utc: 0, gmt: 0, bst: 1, cet: 1, cest: 2, mez: 1, mesz: 2, jst: 9, aest: 10, aedt: 11 },
  ...{ est: -5, edt: -4, cst: -6, cdt: -5, mst: -7, mdt: -6, pst: -8, pdt: -7 },
};

const TIME =
  /(?:^|[\s,t]+(?:at )?)(\d{1,2}):(\d\d)(?::\d\d(?:[.,]\d+)?)?\s*(?:([ap])\.? ?m\b\.?)?\s*([a-z]{1,4})?\s*(?:([+-])(\d\d?):?(\d\d)?)?(?: \(.*\))?(?= \d{4}$|$)/;
const WEEKDAY = /^(mon|tue|wed|thu|fri|sat|sun)[a-z]*\.?,? /;
const MAX_LENGTH = 80;
/** Spreadsheets count days from here. */
const SERIAL_START_MS = Date.UTC(1899, 11, 30);

/** Reads the usual spellings of a date, with or without a time. Null if it is none. */
export function readDate(cell: string, order: DateOrder): WrittenDate | null {
  if (cell.length > MAX_LENGTH) return null;
  const text = cell
    .normalize('NFKD')
    .replace(/\p{M}|^'/gu, '')
    .replace(/\s+/g, ' ')
    .toLowerCase()
    .replace(WEEKDAY, '');
  if (/^(\d{5}([.,]\d+)?|\d{10}|\d{13})$/.test(text))
    return fromCount(Number(text.replace(',', '.')));

  const time = TIME.exec(text);
  const day = dayOf(time ? text.replace(time[0], '') : text, order);
  if (day === null) return null;
  if (!time) return { day };

  const [, hour, minute, half, zone = '', sign, zoneHours, zoneMinutes = 0] = time;
  if (Number(hour) > (half ? 12 : 23) || Number(minute) > 59) return null;
  const hours = half ? (Number(hour) % 12) + (half === 'p' ? 12 : 0) : Number(hour);
  const named = ZONES[zone];
  const offsetMinutes = sign
    ? Number(`${sign}1`) * (Number(zoneHours) * 60 + Number(zoneMinutes))
    : named && named * 60;
  return { day, minutes: hours * 60 + Number(minute), offsetMinutes };
}

/** A spreadsheet's day number, or seconds or milliseconds since 1970. */
function fromCount(count: number): WrittenDate | null {
  const isSerial = count < 1e6;
  const epochMs = count < 1e11 ? count * 1000 : count;
  const date = new Date(
    isSerial ? SERIAL_START_MS + Math.round((count * DAY_MS) / 1000) * 1000 : epochMs,
  );
  const day = dayOf(date.toISOString().slice(0, 10), 'day-first');
  if (day === null) return null;
  if (isSerial && Number.isInteger(count)) return { day };
  return {
    day,
    minutes: date.getUTCHours() * 60 + date.getUTCMinutes(),
    offsetMinutes: isSerial ? undefined : 0,
  };
}

function dayOf(text: string, order: DateOrder): string | null {
  const parts = text
    .replace(/^(\d{4})(\d\d)(\d\d)$/, '$1-$2-$3')
    .replace(/(?<=\d)(st|nd|rd|th)\b|\b(de|of)\b/g, '')
    .match(/\d+|[a-z]+/g);
  if (parts?.length !== 3) return null;
  const [first = '', second = '', third = ''] = parts;
  const yearLeads = first.length === 4 || order === 'year-first';
  if (yearLeads && /^\d/.test(first)) return calendarDay(first, second, third);
  const monthLeads = /^[a-z]/.test(first) || (/^\d/.test(second) && order === 'month-first');
  return monthLeads ? calendarDay(third, first, second) : calendarDay(third, second, first);
}

function calendarDay(yearText: string, monthText: string, dayText: string): string | null {
  const short = Number(yearText) + (Number(yearText) < 70 ? 2000 : 1900);
  const year = yearText.length === 2 ? short : Number(yearText);
  const month = /^\d/.test(monthText)
    ? Number(monthText) - 1
    : MONTHS.findIndex((name) => name.test(monthText));
  const date = new Date(Date.UTC(year, month, Number(dayText)));
  const exists =
    year >= 1970 && year < 2100 && date.getUTCMonth() === month && date.getUTCFullYear() === year;
  return exists ? date.toISOString().slice(0, 10) : null;
}

export type OrderEvidence =
  | { kind: 'settled'; order: DateOrder }
  | { kind: 'ambiguous'; example: string; rival: 'month' | 'year' }
  /** Some cells can only be read one way, and some only the other. */
  | { kind: 'mixed'; examples: [dayFirst: string, monthFirst: string] };

/** From the first day to the last. Infinite if a cell cannot be read in that order. */
function spanMs(cells: readonly string[], order: DateOrder): number {
  let [earliest, latest] = [Infinity, -Infinity];
  for (const cell of cells) {
    const date = readDate(cell, order);
    if (!date) return Infinity;
    earliest = Math.min(earliest, Date.parse(date.day));
    latest = Math.max(latest, Date.parse(date.day));
  }
  return latest - earliest;
}

/** What a column's own cells say about which part of a date comes first. */
export function dateOrderOf(cells: readonly string[]): OrderEvidence {
  let [onlyDayFirst, onlyMonthFirst, doubtful]: (string | undefined)[] = [];
  for (const cell of cells) {
    if (/^\d{4}/.test(cell)) continue;
    const [dayFirst, monthFirst] = [readDate(cell, 'day-first'), readDate(cell, 'month-first')];
    if (dayFirst?.day === monthFirst?.day) continue;
    if (!monthFirst) onlyDayFirst ??= cell;
    else if (!dayFirst) onlyMonthFirst ??= cell;
    // No country that puts the month first writes its dates with points.
    else if (!/^\d+\.\s?\d+\./.test(cell)) doubtful ??= cell;
  }
  if (onlyDayFirst && onlyMonthFirst)
    return { kind: 'mixed', examples: [onlyDayFirst, onlyMonthFirst] };
  if (onlyMonthFirst) return { kind: 'settled', order: 'month-first' };
  if (doubtful && !onlyDayFirst) return { kind: 'ambiguous', example: doubtful, rival: 'month' };

  // 26/03/04 and 26/03/05 are a year apart with the day first, and a day apart with the year first.
  const short = cells.filter((cell) => /^\d\d[/.-]\d\d?[/.-]\d\d?(?!\d)/.test(cell));
  const [example = ''] = short;
  const yearFirstMs = spanMs(short, 'year-first');
  // One date alone has no span to go by, but points still mean that the day is first.
  const isLone =
    yearFirstMs === 0 &&
    !/^\d\d\./.test(example) &&
    readDate(example, 'year-first')?.day !== readDate(example, 'day-first')?.day;
  if (isLone || yearFirstMs < spanMs(short, 'day-first'))
    return { kind: 'ambiguous', example, rival: 'year' };
  return { kind: 'settled', order: 'day-first' };
}

/** Gives a date's day in a time zone. One that names no zone is taken to be in it already. */
export function dayIn(timeZone: string): (date: WrittenDate) => string {
  const format = new Intl.DateTimeFormat('sv-SE', { timeZone, dateStyle: 'short' });
  return ({ day, minutes = 0, offsetMinutes }) =>
    offsetMinutes === undefined
      ? day
      : format.format(Date.parse(day) + (minutes - offsetMinutes) * MINUTE_MS);
}
