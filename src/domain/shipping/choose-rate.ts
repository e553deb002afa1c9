interface Offer {
  carrier: string;
  service: string;
  cost: number;
  days: number | null;
}

/** The first match counts. */
const DAYS_BY_WORD: [words: RegExp, days: number][] = [
  [/overnight|(next|same|one)[ _-]?day/i, 1],
  [/express|(second|2nd|two)[ _-]?day/i, 2],
  [/priority|expedited/i, 3],
];

/** Only some goods may travel by these, so they are chosen only where the buyer's method names them. */
const RESTRICTED = /media|library/i;

/** The most days in transit that a shipping method promises. */
function promisedDays(method: string): number {
  const stated = /(\d{1,2})[ _-]?(?:business |working )?days?\b/i.exec(method)?.[1];
  if (stated) return Number(stated);
  return DAYS_BY_WORD.find(([words]) => words.test(method))?.[1] ?? Infinity;
}

/** The service that a method names. "Priority Mail Express" holds two names, and means the longer. */
function namedIn<Chosen extends Offer>(method: string, offers: Chosen[]): Chosen | undefined {
  const nameOf = ({ carrier, service }: Offer): string =>
    service.replace(carrier, '').trim().toLowerCase();
  return offers
    .filter((offer) => method.toLowerCase().includes(nameOf(offer)))
    .sort((a, b) => nameOf(b).length - nameOf(a).length)[0];
}

/** The service that the buyer's method names, else the cheapest that is in time, else the fastest. */
export function chooseRate<Chosen extends Offer>(
  offers: readonly Chosen[],
  method: string,
): { offer: Chosen; meetsMethod: boolean } | undefined {
  const daysOf = ({ days }: Offer): number => days ?? Number.MAX_SAFE_INTEGER;
  const byCost = offers.toSorted((a, b) => a.cost - b.cost);
  const allowed = byCost.filter(({ service }) => !RESTRICTED.test(service));
  const inTime =
    namedIn(method, byCost) ?? allowed.find((offer) => daysOf(offer) <= promisedDays(method));
  const offer = inTime ?? allowed.toSorted((a, b) => daysOf(a) - daysOf(b))[0] ?? byCost[0];
  return offer && { offer, meetsMethod: inTime !== undefined };
}
