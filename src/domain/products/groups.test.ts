import { expect, test } from 'vitest';
import { baseSkuIn, commonStem, groupSku } from './groups.ts';

test.each([
  [['TEE-RED-S', 'TEE-ROSE-M'], 'TEE'],
  [['Pocket Tee - Moss / S', 'Pocket Tee - Moss / M'], 'Pocket Tee - Moss'],
  [['Pocket Tee (Red)', 'Pocket Tee (Rust)'], 'Pocket Tee'],
  [['MUG', 'MUG-2'], 'MUG'],
  [['43MCHBL2', '43MCHBL3'], '43MCHBL'],
  [['MUG', 'CAP'], ''],
  [[], ''],
])('%j have the stem %j', (texts, stem) => {
  expect(commonStem(texts)).toBe(stem);
});

test('a base SKU goes into the pattern as plain text', () => {
  expect(groupSku('{base_sku}-$P', 'A$&B')).toBe('A$&B-$P');
});

test.each([
  ['{base_sku}-$P', 'TEE-$P', 'TEE'],
  ['P_{base_sku}', 'p_TEE-1', 'TEE-1'],
  ['{base_sku}/{base_sku}', 'TEE/TEE', 'TEE'],
  ['{base_sku}-$P', 'TEE-PARENT', 'TEE-PARENT'],
  ['{base_sku}-$P', '-$P', '-$P'],
  ['PARENT', 'PARENT', 'PARENT'],
])('by the pattern %s, %s has the base %s', (pattern, sku, base) => {
  expect(baseSkuIn(pattern, sku)).toBe(base);
});
