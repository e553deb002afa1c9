import { expect, test } from 'vitest';
import { compileFormula } from '../../../domain/formula/formula.ts';
import { callAtCaret } from './call-at-caret.ts';
import { completeName, editFor, everything } from './completion.ts';

const variables = ['shipping_cost', 'cost', 'price', 'VAR_FEE'].map((name) => ({ name, help: '' }));

/** A bar stands for the caret. */
const split = (marked) => [marked.replace('|', ''), marked.indexOf('|')];

test.for([
  ['2 * cos|', ['{cost}', '{shipping_cost}']],
  ['PRI|', ['{price}', 'price()']],
  ['{pri|', ['{price}']],
  ['fee|', ['VAR_FEE']],
  ['{|', ['{shipping_cost}', '{cost}', '{price}', 'VAR_FEE']],
  ['{cost}|', undefined],
  ['VAR_FEE|', undefined],
  ['12|', undefined],
  ['zz|', undefined],
])('%s suggests %j', ([marked, written]) => {
  const completion = completeName(...split(marked), variables);
  expect(completion?.suggestions.map((suggestion) => suggestion.written)).toEqual(written);
});

test.for([
  ['1 + co| * 2', '1 + {cost}| * 2'],
  ['[co|lour] * 2', '{cost}| * 2'],
  ['{co|2', '{cost}|2'],
  ['cei|', 'ceiling(|)'],
  ['ro|or(2.5)', 'round(|2.5)'],
])('the first suggestion turns %s into %s', ([marked, expected]) => {
  const [text, caret] = split(marked);
  const completion = completeName(text, caret, variables);
  const edit = editFor(text, completion, completion.suggestions[0]);
  const edited = text.slice(0, edit.from) + edit.insert + text.slice(edit.to);
  expect([edited, edit.caret]).toEqual(split(expected));
});

test('every variable and constant is inserted as the evaluator reads it', () => {
  const values = everything(0, variables).suggestions.filter(({ kind }) => kind !== 'function');
  const { formula } = compileFormula(values.map(({ written }) => written).join(' + '));
  expect(formula.variables).toEqual(variables.map(({ name }) => name));
});

test.for([
  ['price(|', 'price', 0],
  ['price(max(1, 2), |0.99)', 'price', 1],
  ['price(1, ROUND(2, (3 + |', 'round', 1],
  ['min(1, 2, 3, 4, |', 'min', 2],
  ['abs(1)| + 2', undefined, undefined],
])('the caret of %s is in %s at parameter %s', ([marked, name, parameter]) => {
  const call = callAtCaret(...split(marked));
  expect([call?.called.name, call?.parameter]).toEqual([name, parameter]);
});
