import fc from 'fast-check';
import { fraction } from 'mathjs';
import { expect, test } from 'vitest';
import { compileFormula, evaluateFormula } from './formula.ts';

// Each generated part carries its text, how tightly it binds, and its value as an unbounded mathjs
// fraction. The value is null after a division by zero.
const [COMPARISON, SUM, PRODUCT, SIGNED, POWER, VALUE] = [0, 1, 2, 3, 4, 5];
const VARIABLES = { cost: '7.385', weight: '0.07', VAR_FEE: '-0.129' };

const truth = (holds) => fraction(holds ? 1 : 0);
const OPERATORS = [
  ['+', SUM, (a, b) => a.add(b)],
  ['-', SUM, (a, b) => a.sub(b)],
  ['*', PRODUCT, (a, b) => a.mul(b)],
  ['/', PRODUCT, (a, b) => (b.equals(0) ? null : a.div(b))],
];
const COMPARISONS = [
  ['<', COMPARISON, (a, b) => truth(a.compare(b) < 0)],
  ['>=', COMPARISON, (a, b) => truth(a.compare(b) >= 0)],
  ['=', COMPARISON, (a, b) => truth(a.equals(b))],
];

function roundHalfAway(value, decimals) {
  const scale = 10n ** BigInt(decimals);
  return value.abs().mul(scale).add(1, 2).floor().div(scale).mul(value.s);
}

/** Tries the prices around the value, which is not how the evaluator finds one. */
function priceBySearch(value, accepts) {
  const around = [-2, -1, 0, 1].map((offset) => value.floor().add(offset).add('0.95'));
  const distance = (price) => price.sub(value).abs();
  const [best] = around
    .filter((price) => accepts(price.compare(value)))
    .sort((a, b) => distance(a).compare(distance(b)) || b.compare(a));
  return best.compare(0) < 0 ? fraction('0.95') : best;
}

const CALLS = [
  ['floor(#, 0.05)', (value) => value.mul(20).floor().div(20)],
  ['ceiling(#, 0.01)', (value) => value.mul(100).ceil().div(100)],
  ['round(#, 2)', (value) => roundHalfAway(value, 2)],
  ['price(#, 0.95, up)', (value) => priceBySearch(value, (order) => order >= 0)],
  ['price(#, 0.95, down)', (value) => priceBySearch(value, (order) => order <= 0)],
  ['price(#, 0.95)', (value) => priceBySearch(value, () => true)],
  ['labor(#, 17)', (value) => (value.compare(0) < 0 ? fraction(0) : value.mul(17, 60))],
  ['max(#, 3)', (value) => (value.compare(3) > 0 ? value : fraction(3))],
  ['abs(#)', (value) => value.abs()],
];

const written = (part, binding) => (part.binding < binding ? `(${part.text})` : part.text);
const leaf = (text, value) => ({ text, binding: VALUE, value: fraction(value), fits: true });

function combine(text, binding, apply, ...parts) {
  const values = parts.map(({ value }) => value);
  const value = values.includes(null) ? null : apply(...values);
  const fits = parts.every((part) => part.fits) && (!value || value.abs().compare(1e12) < 0);
  return { text, binding, value, fits };
}

function operation([left, [symbol, binding, apply], right]) {
  const leftText = written(left, Math.max(binding, SUM));
  const text = `${leftText} ${symbol} ${written(right, binding + 1)}`;
  return combine(text, binding, apply, left, right);
}

const leaves = fc.oneof(
  fc.nat(12).map((number) => leaf(String(number), number)),
  fc.nat(99_999).map((mills) => leaf(String(mills / 1000), `${mills}/1000`)),
  fc.constantFrom(...Object.entries(VARIABLES)).map(([name, value]) => leaf(`{${name}}`, value)),
);

function formulas(depth) {
  if (depth === 0) return leaves;
  const part = formulas(depth - 1);
  const operations = (table) => fc.tuple(part, fc.constantFrom(...table), part).map(operation);
  const calls = fc
    .tuple(fc.constantFrom(...CALLS), part)
    .map(([[text, apply], input]) => combine(text.replace('#', input.text), VALUE, apply, input));
  return fc.oneof(
    { arbitrary: operations(OPERATORS), weight: 8 },
    { arbitrary: calls, weight: 4 },
    operations(COMPARISONS),
    part.map((input) => combine(`-${written(input, SIGNED)}`, SIGNED, (v) => v.neg(), input)),
    part.map((input) => combine(`${written(input, VALUE)}^2`, POWER, (v) => v.mul(v), input)),
    leaves,
  );
}

test('random formulas agree with exact fractions to all 20 decimals', () => {
  fc.assert(
    fc.property(formulas(4), ({ text, value, fits }) => {
      fc.pre(fits);
      const result = evaluateFormula(compileFormula(text).formula, (name) => VARIABLES[name]);
      const outcome = result.ok ? fraction(result.value).toFraction() : result.error.message;
      expect(outcome).toBe(value ? roundHalfAway(value, 20).toFraction() : 'Division by zero');
    }),
    { seed: 17, numRuns: 10_000 },
  );
});
