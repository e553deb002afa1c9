import { expect, test } from 'vitest';
import { answersTo, orderIdOnSlip, slipCode } from './codes.ts';

test.each([1, 99_999_999, 123_456_789_012])('the slip of order %i leads back to it', (id) => {
  expect(orderIdOnSlip(slipCode(id))).toBe(id);
  // With Caps Lock on, a scanner types small letters.
  expect(orderIdOnSlip(slipCode(id).toLowerCase())).toBe(id);
});

test.each(['PKH12', '00000012', 'PKH00000012-RED'])('%s is no slip', (code) => {
  expect(orderIdOnSlip(code)).toBeUndefined();
});

test.each([
  ['0017', true],
  ['17', false],
  ['012345678905', true],
  ['0012345678905', true],
  ['00012345678905', true],
  ['12345678905', false],
  ['x00abc', true],
])('%s counts for the item: %s', (code, expected) => {
  expect(answersTo({ sku: '0017', barcodes: ['012345678905', 'X00ABC'] }, code)).toBe(expected);
});
