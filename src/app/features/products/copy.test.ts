import { expect, test } from 'vitest';
import { inherited } from './copy.ts';

test('a copy leaves out the values whose field has gone or has changed its type', () => {
  const custom_product_fields = [
    { form_id: 'origin', type: 'text' },
    { form_id: 'fragile', type: 'checkbox' },
  ];
  const original = { detail: {}, custom_fields: { origin: 'Peru', fragile: 'yes', gone: 'x' } };
  const copy = inherited(original, { can: () => false, config: { custom_product_fields } });
  expect(copy.custom_fields).toEqual({ origin: 'Peru' });
});
