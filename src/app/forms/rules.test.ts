import { expect, test } from 'vitest';
import { checkRules } from './rules.ts';

test.for([
  ['', 'required', 'The Name field is required'],
  [null, 'required|min:1', 'The Name field is required'],
  [0, 'required', undefined],
  ['', 'min:3', undefined],
  ['ab', 'min:3', 'The Name must be longer than 3 characters'],
  ['2', 'min:3', 'The Name must be greater than 3'],
  ['3', 'min:3|max:3', undefined],
  [4, 'max:3', 'The Name must be less than 3'],
  ['abcd', 'max:3', 'The Name must be shorter than 3 characters'],
])('%j under %s gives %s', ([value, rules, message]) => {
  expect(checkRules('Name', value, rules)).toBe(message);
});
