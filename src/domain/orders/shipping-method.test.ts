import fc from 'fast-check';
import { expect, test } from 'vitest';
import { junkRuns, junkText } from '../../../tests/support/junk.ts';
import { config } from '../wire/config.ts';
import { ALL_MACRO_RULES } from './shipping-method-macros.ts';
import { cleanShippingMethod } from './shipping-method.ts';
import { wildcardFinder } from './wildcard.ts';

const rule = (type, search, replace, more = {}) => ({
  type,
  search,
  replace,
  wrap: '',
  final: false,
  ...more,
});

test.for([
  ['weight', 'Courier (2 x 1.5 kg)', 'Courier'],
  ['weight', 'Letter 12oz', 'Letter'],
  ['weight', 'UPS 2 Ground', 'UPS 2 Ground'],
  ['cost', 'Flat rate: $4.50', 'Flat rate'],
  ['cost', 'Paket (4,90 €)', 'Paket'],
  ['days', 'Economy (5 to 8 business days)', 'Economy'],
  ['days', 'Economy [Estimated 3 days]', 'Economy'],
  ['days', '1-2 business days', '1-2 business days'],
  ['days', 'FedEx 2 Day', 'FedEx 2 Day'],
  ['varies_by_destination', 'Airmail (Varies by destination)', 'Airmail'],
  ['html_entities', 'Click &amp;amp; Collect&lt;b&gt;&#174;&lt;/b&gt;*', 'Click & Collect'],
  ['html_entities', 'Under <5 items & more', 'Under <5 items & more'],
  ['usps', 'U.S. Postal Service Retail', 'USPS Retail'],
  ['usps', 'Ground Advantage', 'USPS Ground Advantage'],
  ['ups', 'United Parcel Service Saver', 'UPS Saver'],
  ['ups', 'UPS3rdDay', 'UPS 3rd Day'],
  ['codes', 'FedExSmartPost', 'FedEx Smart Post'],
  ['codes', 'DHL_SAME_DAY', 'DHL Same Day'],
  ['codes', 'PostNord parcel', 'PostNord parcel'],
  ['brackets', 'DHL [Express (Sat)]:', 'DHL Express Sat'],
])('the %s macro makes %j into %j', ([macro, text, expected]) => {
  expect(cleanShippingMethod(text, [{ type: 'macro', macro }])).toBe(expected);
});

test.for([
  ['search renames the whole method', [rule('search', 'std', 'Standard')], 'Standard'],
  ['replace changes each match', [rule('replace', 'D?m', 'home')], 'Std home to home (2kg)'],
  ['a star spans the shortest run', [rule('replace', 's*dom', 'A')], 'A to Dom (2kg)'],
  ['a last star takes the rest', [rule('replace', 'to*', '')], 'Std Dom'],
  ['brackets are plain text', [rule('replace', '(*)', '$&')], 'Std Dom to Dom $&'],
  [
    '[none] keeps the text to wrap it',
    [rule('replace', 'std', '[none]', { wrap: '[]' })],
    '[Std] Dom to Dom (2kg)',
  ],
  ['wrap goes on both sides', [rule('search', '*', 'RUSH', { wrap: '**' })], '**RUSH**'],
  [
    'final stops later rules',
    [rule('search', 'std', '[none]', { final: true }), ...ALL_MACRO_RULES],
    'Std Dom to Dom (2kg)',
  ],
  [
    'final without a match does not',
    [rule('search', 'exp', 'X', { final: true }), ...ALL_MACRO_RULES],
    'Std Dom to Dom',
  ],
])('%s', ([, rules, expected]) => {
  expect(cleanShippingMethod('Std Dom to Dom (2kg)', rules)).toBe(expected);
});

test('patterns that would hang a regular expression, or grow the text without end, finish', () => {
  const text = 'a'.repeat(200);
  const hostile = [`${'a*'.repeat(99)}b`, '(a+)+$b', `${'*?'.repeat(99)}b`];
  expect(
    cleanShippingMethod(
      text,
      hostile.map((search) => rule('search', search, 'x')),
    ),
  ).toBe(text);
  expect(cleanShippingMethod(text, Array(100).fill(rule('replace', '?', text)))).toHaveLength(300);
});

test('any rules that can be saved turn junk into a short text that can be stored', () => {
  const pieces = [...'*?()[]<>\\$^+|,- \n', '😀', 'USPS', '2 lb', '$1,', '3-5 days', '[none]'];
  const entities = ['&amp;', '&#0;', '&#xD800;', '&#x1F600;', '&lt;b&gt;'];
  const unit = fc.constantFrom(...pieces, ...entities);
  const text = fc.oneof(junkText, fc.string({ unit }), fc.string({ unit, size: 'large' }));
  const anyRule = fc.oneof(
    fc.constantFrom(...ALL_MACRO_RULES),
    fc.tuple(fc.constantFrom('search', 'replace'), text, text).map((parts) => rule(...parts)),
    fc.tuple(text, text).map(([search, wrap]) => rule('replace', search, '[none]', { wrap })),
  );
  const saved = (each) => config.shape.shipping_method_rules.safeParse([each]).data ?? [];
  const isStorable = (method) => method.isWellFormed() && !method.includes('\0');

  const property = fc.property(text.filter(isStorable), fc.array(anyRule), (method, rules) => {
    const cleaned = cleanShippingMethod(method, rules.flatMap(saved));
    expect(cleaned.length).toBeLessThanOrEqual(300);
    expect(cleaned).toSatisfy(isStorable);
  });
  fc.assert(property, junkRuns(1000));
});

test('the wildcard finder agrees with a backtracking one', () => {
  const strings = (...letters) =>
    fc.string({ unit: fc.constantFrom(...letters), minLength: 1, maxLength: 7 });
  const property = fc.property(
    strings('a', 'B', '?', '*'),
    strings('a', 'A', 'b'),
    (pattern, text) => {
      const source = pattern
        .replaceAll('?', '.')
        .replace(/\*+$/, '#')
        .replaceAll('*', '.*?')
        .replace('#', '.*');
      const match = new RegExp(source, 'i').exec(text);
      expect(wildcardFinder(pattern)(text, 0)).toEqual(
        match ? { start: match.index, end: match.index + match[0].length } : undefined,
      );
    },
  );
  fc.assert(property, { seed: 1, numRuns: 2000 });
});
