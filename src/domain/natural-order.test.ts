import { expect, test } from 'vitest';
import { fold } from './natural-order.ts';

test('folding drops case and accents, but no mark that makes another word', () => {
  expect(['Café', 'İZMİR', 'Mug™'].map(fold)).toEqual(['cafe', 'izmir', 'mugtm']);
  expect(fold('バス')).not.toBe(fold('パス'));
  expect(fold('रीता')).not.toBe(fold('रितु'));
});
