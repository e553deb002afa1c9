import { expect, test } from 'vitest';
import { checkEdits } from './check.ts';
import { fieldsOf } from './fields.ts';
import { linesOf, tidyEdits } from './values.ts';

const fields = fieldsOf({
  definitions: {
    language: { type: 'string', hidden: true, default: 'en' },
    loop: { type: 'object', properties: { again: { $ref: '#/$defs/loop' } } },
  },
  required: ['name'],
  groups: [],
  properties: {
    name: {
      type: 'array',
      maxUniqueItems: 1,
      selectors: ['language'],
      items: {
        type: 'object',
        required: ['value'],
        properties: {
          value: { type: 'string', maxUtf8ByteLength: 4 },
          language: { $ref: '#/$defs/language' },
        },
      },
    },
    weight: {
      type: 'object',
      required: ['value', 'unit'],
      properties: {
        value: { type: 'number', minimum: 0 },
        unit: { type: 'string', enum: ['oz'], enumNames: ['Ounces'] },
      },
    },
    brand: { type: 'string', editable: false },
    code: { type: 'string', pattern: '(?P<other>dialect)' },
    endless: { $ref: '#/$defs/loop' },
    odd: { type: ['string', 'null'] },
  },
});

const faultsOf = (edits, attributes = {}) =>
  checkEdits(fields, { attributes, varying: [] }, tidyEdits(fields, edits)).map(
    ({ field, message }) => `${field}: ${message}`,
  );

test('what no form can show is left out', () => {
  expect([...fields.keys()]).toEqual(['name', 'weight', 'brand', 'code']);
});

test('tidying drops blanks, fills in hidden parts, and keeps parts that it does not know', () => {
  const name = [{ value: ' ', language: 'en' }, { value: '007' }, { value: 'a', extra: [1] }];
  expect(tidyEdits(fields, { name, weight: { value: '1.50', unit: '' }, code: '' })).toEqual({
    name: [
      { value: '007', language: 'en' },
      { value: 'a', language: 'en', extra: [1] },
    ],
    weight: { value: 1.5 },
    code: null,
  });
});

test.for([
  [{ name: [] }, 'name: This field is required.'],
  [{ name: 'Mug' }, 'name: Give a list.'],
  [{ name: [{ value: 'a' }, { value: 'b' }] }, 'name: Give at most 1.'],
  [{ name: [{ value: 'ééé' }] }, 'name.0.value: Use at most 4 bytes.'],
  [{ name: [{ value: 'a\0' }] }, 'name.0.value: Remove the hidden control character.'],
  [{ weight: { value: '-1', unit: 'oz' } }, 'weight.value: Give at least 0.'],
  [{ weight: { value: '1,5', unit: 'oz' } }, 'weight.value: Give a number.'],
  [{ weight: { value: 1 } }, 'weight.unit: This field is required.'],
  [{ brand: 'Other' }, 'brand: The channel does not let this be changed.'],
  [{ constructor: 'x' }, 'constructor: This type of listing has no such property.'],
])('%j is refused', ([edits, fault]) => {
  expect(faultsOf(edits)).toEqual([expect.stringContaining(fault)]);
});

test('each language has its own limit, and what the channel already holds stands', () => {
  const spanish = { value: 'too long by now', language: 'es' };
  expect(faultsOf({ name: [{ value: 'Mug' }, spanish], code: 'x' }, { name: [spanish] })).toEqual(
    [],
  );
});

test('a value is put in words by its labels, without its hidden parts', () => {
  expect(linesOf(fields.get('weight'), { value: 12, unit: 'oz' })).toEqual(['12 Ounces']);
  expect(linesOf(fields.get('name'), [{ value: 'Mug', language: 'en' }])).toEqual(['Mug']);
});
