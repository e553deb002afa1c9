import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { ALL_MACRO_RULES } from '../../src/domain/orders/shipping-method-macros.ts';
import { cleanShippingMethod } from '../../src/domain/orders/shipping-method.ts';
import { referenceFile } from './reference.ts';

const methods = readFileSync(referenceFile('files/sales/shipping-methods.txt'), 'utf8')
  .trim()
  .split(/\r?\n/);
const clean = (text) => cleanShippingMethod(text, ALL_MACRO_RULES);
const having = (pattern) => methods.filter((method) => pattern.test(method));

const FAULTS = {
  nothing: /^$/,
  markup: /&[#\w]+;|[<>®™*]/,
  brackets: /[()[\]]/,
  'a weight, price or estimate': /\dlbs|\$|Estimat|\d ?- ?\d/,
  'a long carrier name': /United Parcel|Postal Service/,
  'a doubled carrier': /\b(USPS|UPS)\b.*\b\1\b/,
  'loose punctuation': /^\W|\W$| {2}/,
  'a code': /_|^\w*[a-z](?<!Fed)[A-Z]\w*$/,
};

test('with the ready-made rules, no real method has a fault that would show on a slip', () => {
  expect(methods).toHaveLength(186);
  const faulty = methods.flatMap((method) =>
    Object.entries(FAULTS)
      .filter(([, pattern]) => pattern.test(clean(method)))
      .map(([fault]) => `${method} → ${clean(method)}: ${fault}`),
  );
  expect(faulty).toEqual([]);
});

test('the words that choose the service survive', () => {
  const words = [
    'Ground',
    'Next Day',
    '2nd Day',
    '3 Day',
    'Express',
    'Priority',
    'First-Class',
    'International',
    'Flat Rate',
    'Hold For Pickup',
    'Padded',
    'Large',
    'Free',
  ];
  for (const word of words) {
    const originals = having(new RegExp(`${word}\\b`));
    expect(originals.length, word).toBeGreaterThan(0);
    expect(originals.filter((method) => !clean(method).includes(word))).toEqual([]);
  }
});

test('every spelling of one service comes out the same, and cleaning again changes nothing', () => {
  expect(new Set(having(/^(United Parcel|UPS).*Ground/).map(clean))).toEqual(
    new Set(['UPS Ground']),
  );
  expect(methods.map(clean).map(clean)).toEqual(methods.map(clean));
});
