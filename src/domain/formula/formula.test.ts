import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { junkRuns } from '../../../tests/support/junk.ts';
import { parseMoney } from '../money.ts';
import { compileFormula, evaluateFormula, FORMULA_CONSTANTS } from './formula.ts';

function run(text, variables = {}) {
  const compiled = compileFormula(text);
  if (!compiled.ok) return compiled.error;
  const result = evaluateFormula(compiled.formula, (name) => variables[name]);
  return result.ok ? result.value : result.error;
}

const failure = (message, position) => ({ message: expect.stringContaining(message), position });

describe('results', () => {
  test.for([
    ['7 - 2 * 3 ^ 2', '-11'],
    ['(-3)^2 - -3^2', '18'],
    ['4^-2^-1', '0.5'],
    ['(-2)^-3', '-0.125'],
    ['0^0', '1'],
    ['1.01^100 > 2.7048', '1'],
    ['27^(1/3)', '3'],
    ['--+-6', '-6'],
    ['5. + .25\n+ 007', '12.25'],
    ['2/3', '0.66666666666666666667'],
    ['1/10^9', '0.000000001'],
    ['-1/10^15/10^15', '0'],
    ['999999999999999998 + 1', '999999999999999999'],
    ['6 = 2 * 3', '1'],
    ['round(-2.345, 2)', '-2.35'],
    ['round(7.5)', '8'],
    ['round(1250, -2)', '1300'],
    ['floor(-7.3, 0.25)', '-7.5'],
    ['ceiling(-7.3, 0.25)', '-7.25'],
    ['floor(-7.3)', '-7'],
    ['ceiling(0)', '0'],
    ['price(8.45, 0.95)', '8.95'],
    ['price(8.44, 0.95)', '7.95'],
    ['price(8.95, 0.95, down)', '8.95'],
    ['price(-4, 0.5, up)', '0.5'],
    ['price(8.1, 0.5, if(2 > 3, up, down))', '7.5'],
    ['labor(50, 18.60)', '15.5'],
    ['MAX(1, Min(9, 4, 6)) + abs(-0.5)', '4.5'],
    ['if(0, {absent}, 3)', '3'],
  ])('%s is %s', ([text, value]) => {
    expect(run(text)).toBe(value);
  });

  test.for([
    ['sqrt(7)^2', '7'],
    ['sqrt(7)^2 - 7 = 0', '1'],
    ['sqrt(1/9) = 1/3', '1'],
    ['floor(sqrt(3)^2) + ceiling(sqrt(3)^2)', '6'],
    ['round(sqrt(2.675)^2, 2)', '2.68'],
    ['price(sqrt(5.99)^2, 0.99, up) + price(sqrt(5.99)^2, 0.99, down)', '11.98'],
    ['if(SQRT2 * SQRT1_2 - 1, 1, 2)', '2'],
  ])('guard digits do not tip %s', ([text, value]) => {
    expect(run(text)).toBe(value);
  });

  test.for(FORMULA_CONSTANTS.filter(({ name }) => name in Math))('$name is right', ({ name }) => {
    expect(Number(run(name))).toBeCloseTo(Math[name], 14);
  });

  test('a price is rounded once, by parseMoney', () => {
    expect(parseMoney(run('1.15 * 1.1'), 2)).toBe(1270);
    expect(parseMoney(run('2.00449 + 0.0005'), 2)).toBe(2000);
  });
});

describe('variables', () => {
  test('are listed once each, in order, however they are written', () => {
    const { formula } = compileFormula('{cost} * VAR_FEE + [größe] + x * PI + [cost] + {VAR_FEE}');
    expect(formula.variables).toEqual(['cost', 'VAR_FEE', 'größe', 'x']);
  });

  test.for([
    [' -3.50 ', '-3.5'],
    [0.1, '0.1'],
    [0, '0'],
    [2.5e-7, '0.00000025'],
    [5e-324, '0'],
  ])('%j reads as %s', ([x, value]) => {
    expect(run('x', { x })).toBe(value);
  });

  test.for([
    [undefined, 'Variable has no value: x'],
    [null, 'Variable has no value: x'],
    [' ', 'Variable has no value: x'],
    ['1,50', 'Strings are not allowed in math operations: x'],
    ['0x10', 'Strings are not allowed in math operations: x'],
    [NaN, 'Variable is not a number: x'],
    [{}, 'Variable is not a number: x'],
    [1e300, 'Result out of range'],
  ])('%o is refused', ([x, message]) => {
    expect(run('2 * x', { x })).toEqual(failure(message, 4));
  });

  test('what every object inherits is no value', () => {
    expect(run('{constructor}')).toEqual(failure('Variable is not a number', 0));
  });
});

test.for([
  [' \n', 'No expression given', 0],
  ['max(1,)', 'No expression given', 6],
  ['2 * (3 + abs(4)', 'Too many opening parentheses', 4],
  ['(2)) + (3', 'Too many closing parentheses', 3],
  ['4 - / 2', 'Wrong operator position', 4],
  ['(4 -)', 'Wrong operator position', 3],
  ['1 < x < 5', 'Wrong operator position', 6],
  ['7 % 2', 'Operator not allowed: %', 2],
  ['7 == 2', 'Operator not allowed: ==', 2],
  ['7 ** 2', 'Operator not allowed: **', 2],
  ['1 + sin(2)', 'Function not found: sin', 4],
  ['toString(2)', 'Function not found: toString', 0],
  ['eval(2)', 'Blacklisted function called: eval', 0],
  ['round 2', 'Wrong character for function', 0],
  ['1 + if(1, 2)', 'if(test, then, otherwise) takes 3', 4],
  ['round(1, 2, 3)', 'takes 1 or 2', 0],
  ['min()', 'takes 1 or more', 0],
  ['{unit-cost}', 'Character not allowed within a named variable: -', 5],
  ['{cost]', 'Character not allowed within a named variable: ]', 5],
  ['2 * {cost', 'close the variable with }', 4],
  ['[]', 'the variable has no name', 0],
  ['cost * 2', 'A variable is written {cost}', 0],
  ['2 {cost}', 'an operator is missing before {cost}', 2],
  ['2,50', 'write decimals with a point', 1],
  ['1 + 1.2.3', '1.2.3 is not a number', 4],
  ['1 + $2', '$ is not allowed here', 4],
  ["1 + '2'", 'Strings are not allowed in math operations', 4],
  ['1 + 6 / (2 - 2)', 'Division by zero', 6],
  ['1 / (sqrt(2)^2 - 2)', 'Division by zero', 2],
  ['0^-1', 'Division by zero', 1],
  ['1 + sqrt(-4)', 'not a real number', 4],
  ['(-8)^0.5', 'not a real number', 4],
  ['1 + ceiling(3, 0)', 'Step is zero', 4],
  ['price(3, 99)', 'Price ending must be', 0],
  ['round(3, 0.01)', 'Decimals must be a whole number', 0],
])('%j fails with "%s" at %i', ([text, message, position]) => {
  expect(run(text)).toEqual(failure(message, position));
});

describe('limits', () => {
  test('2,000 characters are read, and one more is refused', () => {
    const text = `${'1+'.repeat(999)}10`;
    expect(run(text)).toBe('1009');
    expect(run(`${text} `)).toEqual(failure('longer than 2,000 characters', 2000));
  });

  test.for([
    ['(', ')'],
    ['abs(', ')'],
    ['1^', ''],
  ])('%s nests 50 deep and no deeper', ([open, close]) => {
    const nest = (depth) => `${open.repeat(depth)}1${close.repeat(depth)}`;
    expect(run(nest(50))).toBe('1');
    expect(run(nest(51))).toEqual(failure('more than 50 levels', open.length * 51 - 1));
  });

  test.for([
    '9^9^9',
    '10^18',
    '0.1^-99999999999999999',
    '99999999999999999^99999999999999999.5',
    '((9^9)^64)^64',
    'floor(99999999999, 0.00000000000000001)',
    '9'.repeat(2000),
    `${'9*'.repeat(999)}9`,
  ])('huge result %# is out of range', (text) => {
    expect(run(text).message).toBe('Result out of range');
  });

  test('endless decimals are cut short', () => {
    expect(run('0.5^99999999999999999')).toBe('0');
    expect(run(`${'('.repeat(49)}1/3${')^64'.repeat(49)}`)).toBe('0');
    expect(run(`1${'/7*7'.repeat(499)}`)).toBe('1');
    expect(run('x * 3', { x: `0.${'3'.repeat(1e6)}` })).toBe('1');
    expect(run('x', { x: '9'.repeat(1e6) }).message).toBe('Result out of range');
  });
});

test('junk gives plain decimal text or an error within the text, and never throws', () => {
  const pieces = '( ) , + - * / ^ < = ! . 0 1 9 0.5 99999999 x {y} { ] " up PI 😀'.split(' ');
  const calls = ['price(', 'round(', 'floor(', 'if(', 'sqrt(', 'max(', '__proto__(', ' '];
  const junk = fc.oneof(
    fc.string({ unit: 'binary' }),
    fc.string({ unit: fc.constantFrom(...pieces, ...calls), maxLength: 40, size: 'max' }),
    fc.string({ unit: fc.constantFrom(...pieces, ...calls), maxLength: 5 }),
  );
  fc.assert(
    fc.property(junk, fc.oneof(fc.double(), fc.string()), (text, x) => {
      const result = run(text, { x, y: '2.5' });
      if (typeof result === 'string') {
        expect(result).toMatch(/^-?\d+(\.\d*[1-9])?$/);
        return;
      }
      expect(result.message).toMatch(/^[A-Z]/);
      expect(result.position).toBeGreaterThanOrEqual(0);
      expect(result.position).toBeLessThanOrEqual(text.length);
    }),
    junkRuns(20_000),
  );
});
