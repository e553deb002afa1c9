import { addMs, DAY_MS, HOUR_MS, MINUTE_MS, type Instant } from '../../domain/time.ts';
import type { Sale } from '../shop.ts';
import type { Random } from '../random.ts';

const FIRST_NAMES = [
  'Amara',
  'Ben',
  'Carmen',
  'Dev',
  'Elena',
  'Farid',
  'Grace',
  'Hiro',
  'Imani',
  'Jonas',
  'Keiko',
  'Luis',
  'Maya',
  'Noor',
  'Owen',
  'Priya',
  'Quinn',
  'Rosa',
  'Sam',
  'Tessa',
];
const LAST_NAMES = [
  'Abbott',
  'Bianchi',
  'Chen',
  'Duarte',
  'Eriksen',
  'Flores',
  'Gupta',
  'Hale',
  'Ito',
  'Jensen',
  'Kowalski',
  'Lindgren',
  'Mensah',
  'Novak',
  'Okafor',
  'Park',
  'Reyes',
  'Sato',
];
const STREETS = [
  'Maple Avenue',
  'Cedar Lane',
  'Harbor Road',
  'Mill Street',
  'Summit Drive',
  'Orchard Way',
];
const TOWNS = [
  ['Portland', 'OR', '97205', 'US'],
  ['Boulder', 'CO', '80302', 'US'],
  ['Asheville', 'NC', '28801', 'US'],
  ['Burlington', 'VT', '05401', 'US'],
  ['Austin', 'TX', '78704', 'US'],
  ['Duluth', 'MN', '55802', 'US'],
  ['Brooklyn', 'NY', '11215', 'US'],
  ['Sacramento', 'CA', '95816', 'US'],
  ['Missoula', 'MT', '59801', 'US'],
  ['Victoria', 'BC', 'V8W 1P6', 'CA'],
] as const;
/** Each with its price, and the hours within which it must ship. */
const METHODS = [
  ['Standard', '5.95', 48],
  ['United States Postal Service (1 x 1.2lbs) (Ground Advantage): $8.95', '8.95', 48],
  ['Free shipping (3-7 business days)', '0.00', 72],
  ['Express', '14.50', 18],
] as const;

/** Orders a day in each month, from January: a quiet winter, a summer bump and a busy December. */
const DAILY_ORDERS = [2, 2, 2, 3, 3, 4, 4, 3, 3, 3, 5, 7];
const OPEN_ORDERS = 24;

/** A sale to an invented buyer. `listingIds` has the best sellers first. */
export function inventSale(random: Random, listingIds: readonly string[], at: Instant): Sale {
  const [city, region, postal_code, country] = random.pick(TOWNS);
  const [shipping_method, shipping_paid, handlingHours] = random.pick(METHODS);
  const basket = new Set(
    Array.from({ length: random.pick([1, 1, 1, 2, 2, 3]) }, () => random.pickPopular(listingIds)),
  );
  const items = [...basket].map((listingId) => ({
    listingId,
    quantity: random.pick([1, 1, 1, 1, 2, 3]),
  }));
  const name = `${random.pick(FIRST_NAMES)} ${random.pick(LAST_NAMES)}`;
  return {
    items,
    shipping_method,
    shipping_paid,
    ship_by: addMs(at, handlingHours * HOUR_MS),
    email: `${name.toLowerCase().replace(' ', '.')}@example.com`,
    address: {
      name,
      line1: `${random.between(10, 2400)} ${random.pick(STREETS)}`,
      city,
      region,
      postal_code,
      country,
      phone: `202-555-01${random.between(10, 99)}`,
    },
  };
}

/** When each sale of the past year was made and how it ended, oldest first. The last few are still open. */
export function yearOfOutcomes(random: Random, now: Instant): Omit<Sale, 'items'>[] {
  const outcomes: Omit<Sale, 'items'>[] = [];
  for (let daysAgo = 365; daysAgo > 1; daysAgo--) {
    const day = addMs(now, -daysAgo * DAY_MS);
    const usual = DAILY_ORDERS[new Date(day).getUTCMonth()] ?? 0;
    const count = random.between(usual - 2, usual + 2);
    for (let index = 0; index < count; index++) {
      outcomes.push(
        closedOutcome(random, addMs(day, Math.floor(((index + random.next()) / count) * DAY_MS))),
      );
    }
  }
  for (let left = OPEN_ORDERS; left > 0; left--) {
    const created_at = addMs(now, -left * 55 * MINUTE_MS + random.between(0, 40) * MINUTE_MS);
    outcomes.push({
      created_at,
      status: left % 11 === 0 ? 'pending' : 'paid',
      cancel_requested: left === 7,
    });
  }
  return outcomes;
}

function closedOutcome(random: Random, created_at: Instant): Omit<Sale, 'items'> {
  const closedAt = addMs(created_at, random.between(2, 22) * HOUR_MS);
  if (random.chance(0.03)) return { created_at, updated_at: closedAt, status: 'cancelled' };
  return {
    created_at,
    updated_at: closedAt,
    shipped_at: closedAt,
    status: random.chance(0.02) ? 'returned' : 'shipped',
    tracking: [{ carrier: 'USPS', number: `DEMO${random.between(1e11, 1e12 - 1)}` }],
  };
}
