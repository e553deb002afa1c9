import { groupBy } from '../../collections.ts';
import { skuKey } from '../../products/sku.ts';
import { DAY_MS } from '../../time.ts';
import { isUnmistakable } from './order-key.ts';
import type { Sighting } from './sightings.ts';

/** Clocks differ by quarters of an hour, and by 19 hours between California and Sydney. */
const ZONES = { stepMinutes: 15, mostMinutes: 19 * 60 };
/** A short number with sales on other days this near is one that starts afresh each day. */
const NEARBY_DAYS = [1, 2, 3, 4, 5, 6, 7].flatMap((days) => [days, -days]);

export interface KnownLine {
  sightings: readonly Sighting[];
}

/** A sighting, with what it is compared by. */
interface Side {
  seen: Sighting;
  /** The place of its line among the file's, or among the known ones. */
  line: number;
  isCancelled: boolean;
  dayNumber: number;
  sku: string;
  title: string;
  /** The order may well have another such line on the next day. */
  mayRecur: boolean;
}

interface Likeness {
  /** What both sides must have in common. Undefined leaves a side out. */
  key: (side: Side) => string | undefined;
  /** Amounts are all that is left to go by, so the order must be the same beyond doubt. */
  isWeak?: boolean;
  fits?: (a: Side, b: Side) => boolean;
}

/** The ways in which two lines name one item, the surest first. */
const LIKENESSES: readonly Likeness[] = [
  { key: ({ sku, title }) => `${sku}\n${title}` },
  { key: ({ sku }) => sku || undefined },
  { key: ({ title }) => title || undefined },
  { key: () => '', isWeak: true, fits: (a, b) => !(a.sku && a.title && b.sku && b.title) },
];

/**
 * Pairs a file's lines of one order with those known of it, each at most once, and gives each of the
 * file's lines its partner. Lines without an order number must all share their moment and amounts.
 */
export function matchLines<Known extends KnownLine>(
  orderKey: string | null,
  lines: readonly Sighting[],
  known: readonly Known[],
): (Known | undefined)[] {
  const partners = lines.map((): Known | undefined => undefined);
  if (known.length === 0) return partners;

  const isShort = orderKey !== null && !isUnmistakable(orderKey);
  let waiting = sidesOf(
    lines.map((seen) => [seen]),
    isShort,
  );
  // Candidates are taken from the end of their lists, which keeps a long list cheap.
  let free = sidesOf(
    known.map(({ sightings }) => sightings),
    isShort,
  ).reverse();
  const taken = new Set<number>();

  const isSurelyOneOrder = (a: Side, b: Side): boolean =>
    orderKey !== null && (!isShort || a.seen.by.channel_id === b.seen.by.channel_id);

  function pair(
    keyOf: Likeness['key'],
    fits: (own: Side, other: Side) => boolean,
    statuses: readonly ('same' | 'other')[],
  ): void {
    if (waiting.length === 0 || free.length === 0) return;
    const candidates = groupBy(
      free,
      (side) => `${side.dayNumber} ${side.isCancelled} ${keyOf(side) ?? ''}`,
    );
    for (const shift of [0, -1, 1]) {
      for (const status of statuses) {
        waiting = waiting.filter((own) => {
          const key = keyOf(own);
          if (key === undefined) return true;
          const isCancelled = own.isCancelled === (status === 'same');
          const list = candidates.get(`${own.dayNumber + shift} ${isCancelled} ${key}`) ?? [];
          while (taken.has(list.at(-1)?.line ?? -1)) list.pop();
          const other = list.findLast(
            (each) => !taken.has(each.line) && isSameMoment(own, each, isShort) && fits(own, each),
          );
          if (!other) return true;
          taken.add(other.line);
          partners[own.line] = known[other.line];
          return false;
        });
      }
    }
    free = free.filter(({ line }) => !taken.has(line));
  }

  for (const { key, isWeak, fits } of LIKENESSES) {
    pair(
      (side) => prefixed(`${side.seen.quantity} ${side.seen.total}`, key(side)),
      (a, b) => (fits?.(a, b) ?? true) && (!isWeak || isSurelyOneOrder(a, b)),
      ['same', 'other'],
    );
  }
  const strong = LIKENESSES.filter(({ isWeak }) => !isWeak);
  // A pending order often has no price yet.
  for (const { key } of strong) {
    pair(
      (side) => (isReturn(side.seen) ? undefined : prefixed(`${side.seen.quantity}`, key(side))),
      (a, b) => (a.seen.total === 0 || b.seen.total === 0) && isSurelyOneOrder(a, b),
      ['same'],
    );
  }
  // A cancelled row often has its amounts wiped.
  for (const { key } of strong) {
    pair(
      (side) => (isReturn(side.seen) ? undefined : prefixed('sale', key(side))),
      isSurelyOneOrder,
      ['other'],
    );
  }
  return partners;
}

function prefixed(prefix: string, key: string | undefined): string | undefined {
  return key === undefined ? undefined : `${prefix} ${key}`;
}

function isReturn({ quantity, total }: Sighting): boolean {
  return quantity < 0 || total < 0;
}

function sidesOf(lines: readonly (readonly Sighting[])[], isShort: boolean): Side[] {
  const sides = lines.flatMap((sightings, line) => {
    const isCancelled = sightings.some((seen) => seen.isCancelled);
    return sightings.map((seen) => ({
      seen,
      line,
      isCancelled,
      dayNumber: Date.parse(seen.day) / DAY_MS || 0,
      sku: skuKey(seen.sku ?? ''),
      title: skuKey(seen.title),
      mayRecur: false,
    }));
  });
  for (const ofFile of groupBy(sides, ({ seen }) => seen.by.rank).values()) {
    const saleDays = new Set(ofFile.flatMap((side) => (isReturn(side.seen) ? [] : side.dayNumber)));
    for (const side of ofFile) {
      side.mayRecur =
        !saleDays.has(side.dayNumber) ||
        (isShort && NEARBY_DAYS.some((days) => saleDays.has(side.dayNumber + days)));
    }
  }
  return sides;
}

/** For two sides that are at most a day apart. */
function isSameMoment(a: Side, b: Side, isShort: boolean): boolean {
  const isSameDay = a.dayNumber === b.dayNumber;
  // Two tills give out the same short numbers, and only the time tells their receipts apart.
  if (isSameDay && !isShort && !isReturn(a.seen)) return true;
  if (a.seen.minute !== null && b.seen.minute !== null) {
    const apart = Math.abs(a.seen.minute - b.seen.minute);
    if (a.seen.isZoned && b.seen.isZoned) return apart === 0;
    return apart % ZONES.stepMinutes === 0 && apart <= ZONES.mostMinutes;
  }
  // Were they two, a file that spans both days would hold both.
  return isSameDay || !(a.mayRecur || b.mayRecur) || spans(a.seen, b.seen) || spans(b.seen, a.seen);
}

function spans({ by: { first_day, last_day } }: Sighting, { day }: Sighting): boolean {
  return first_day !== null && last_day !== null && first_day <= day && day <= last_day;
}
