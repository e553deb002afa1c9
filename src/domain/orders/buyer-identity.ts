import type { Address } from '../wire/order.ts';
import { countryOf, phoneOf } from './address.ts';
import type { HashType } from './flags.ts';
import { fold } from '../natural-order.ts';

export interface Buyer {
  address: Address | null;
  email: string | null;
}

const TITLES = new Set(['mr', 'mrs', 'ms', 'miss', 'mx', 'dr']);
const UNIT_WORDS = new Set(['apartment', 'apt', 'flat', 'no', 'ste', 'suite', 'unit']);
const ABBREVIATIONS = new Map(
  Object.entries({
    avenue: 'ave',
    boulevard: 'blvd',
    circle: 'cir',
    court: 'ct',
    drive: 'dr',
    highway: 'hwy',
    lane: 'ln',
    parkway: 'pkwy',
    place: 'pl',
    road: 'rd',
    street: 'st',
    terrace: 'ter',
    north: 'n',
    south: 's',
    east: 'e',
    west: 'w',
    northeast: 'ne',
    northwest: 'nw',
    southeast: 'se',
    southwest: 'sw',
  }),
);
const SHORTEST_PHONE = 7;

function wordsOf(...texts: (string | undefined)[]): string[] {
  const text = fold(texts.join(' ')).replace(/['’]/g, '');
  return text.match(/[\p{L}\p{N}\p{M}]+/gu) ?? [];
}

/** The words are sorted, so that "Chen, Maya" is Maya Chen. */
function nameOf({ name }: Address): string {
  return wordsOf(name)
    .filter((word) => !TITLES.has(word))
    .sort()
    .join(' ');
}

function placeOf(address: Address, home: string): string {
  const street = wordsOf(address.address, address.address2)
    .filter((word) => !UNIT_WORDS.has(word))
    .map((word) => ABBREVIATIONS.get(word) ?? word)
    .join(' ')
    .replace('p o box', 'po box');
  if (street === '') return '';
  const country = countryOf(address, home);
  const code = wordsOf(address.postalCode).join('');
  const area = (country === 'US' ? code.slice(0, 5) : code) || wordsOf(address.city).join('');
  return [street, area, country].join('|');
}

function mailboxOf(email: string): string {
  const [local, domain] = email.trim().toLowerCase().split('@');
  if (!local || !domain) return '';
  const [user = ''] = local.split('+');
  const isGmail = domain === 'gmail.com' || domain === 'googlemail.com';
  return isGmail ? `${user.replaceAll('.', '')}@gmail.com` : `${user}@${domain}`;
}

function numberOf(address: Address, home: string): string {
  const digits = address.phone?.replace(/\D/g, '') ?? '';
  // Buyers fill a required field with one repeated digit, which identifies nobody.
  if (digits.length < SHORTEST_PHONE || new Set(digits.slice(1)).size === 1) return '';
  const phone = phoneOf(address, home);
  // A marketplace's relay is one number for every buyer, and only the extension differs.
  return phone ? `${phone.number}${phone.ext ? `x${phone.ext}` : ''}` : digits;
}

/**
 * Each way to recognise a buyer, spelled the same whichever channel wrote it. Stored hashes are
 * made from these, so a change here stops existing flags from matching.
 */
export function identitiesOf(buyer: Buyer, home: string): { type: HashType; text: string }[] {
  const address = buyer.address ?? {};
  const [name, place] = [nameOf(address), placeOf(address, home)];
  const identities: { type: HashType; text: string }[] = [
    { type: 'recipient', text: place && `${name}|${place}` },
    { type: 'name', text: name },
    { type: 'address', text: place },
    { type: 'email', text: mailboxOf(buyer.email ?? '') },
    { type: 'phone', text: numberOf(address, home) },
  ];
  return identities.filter(({ text }) => text !== '');
}
