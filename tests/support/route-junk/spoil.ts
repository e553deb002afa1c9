import fc from 'fast-check';
import { JUNK_DATES, JUNK_NUMBERS, JUNK_WORDS, junkText } from '../junk.ts';

/** A number can be read as an IP address, so a field that may name a host gets only words. */
const MAY_NAME_A_HOST = /host|url|settings/i;

const junk = fc.record({
  place: fc.nat(),
  way: fc.nat(9),
  word: fc.constantFrom(...JUNK_WORDS),
  text: junkText,
  date: fc.constantFrom(...JUNK_DATES),
  number: fc.constantFrom(...JUNK_NUMBERS),
  other: fc.constantFrom(undefined, null, true, [], [[]], {}, { length: 1e9 }, { toString: 1 }),
});

const isBranch = (value) => typeof value === 'object' && value !== null;

function placesIn(value, path = []) {
  if (!isBranch(value)) return value === undefined ? [] : [path];
  const inner = Object.entries(value).flatMap(([key, part]) => placesIn(part, [...path, key]));
  return path.length > 0 ? [path, ...inner, ...inner] : inner;
}

/** Mostly junk of the same type, which has the best chance of passing validation. */
function junkFor(value, path, { way, word, text, date, number, other }) {
  if (way === 0) return other;
  if (MAY_NAME_A_HOST.test(path.join())) return isBranch(value) ? { ...value, [word]: word } : word;
  if (way === 1) return typeof value === 'number' ? text : number;
  if (Array.isArray(value)) return way < 5 ? [] : Array(way < 9 ? 2 : 200).fill(value[0]);
  if (isBranch(value)) return way < 4 ? {} : { ...value, [word]: Object.values(value)[0] ?? text };
  if (typeof value === 'number') return number;
  if (/^\d{4}-\d\d-\d\d/.test(value)) return date;
  if (/^[\d.]+$/.test(value) && way < 7) return String(number);
  return way === 2 ? `${value}${word}` : text;
}

function replaced(value, [key, ...rest], change) {
  if (key === undefined) return change(value);
  const part = replaced(value[key], rest, change);
  return Array.isArray(value) ? value.with(Number(key), part) : { ...value, [key]: part };
}

/** These values, each with one part spoiled. */
export function spoiled(valid) {
  return fc.tuple(valid, junk).map(([value, choices]) => {
    const places = placesIn(value).filter(([part, key]) => key !== undefined || part === 'body');
    const path = places[choices.place % places.length];
    return path ? replaced(value, path, (part) => junkFor(part, path, choices)) : value;
  });
}
