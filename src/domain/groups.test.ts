import { expect, test } from 'vitest';
import { commonStem, groupSku } from './groups.ts';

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
