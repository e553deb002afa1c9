import fc from 'fast-check';
import { expect, test } from 'vitest';
import { readPermissionBlob, writePermissionBlob } from './permission-blob.ts';
import { ALL_PERMISSIONS } from './permissions.ts';

test('any set of the 49 permissions survives the blob', () => {
  expect(ALL_PERMISSIONS).toHaveLength(49);
  const survives = (chosen) =>
    void expect(readPermissionBlob(writePermissionBlob(chosen, 'u'), 'u')).toEqual(chosen);
  fc.assert(fc.property(fc.subarray([...ALL_PERMISSIONS]), survives), { seed: 1 });
});

test("a short blob grants nothing, and an altered one or somebody else's is ignored", () => {
  const blob = writePermissionBlob(['OrderView'], 'u');
  const before = ['ProductView'];
  expect(readPermissionBlob(blob.slice(0, 65), 'u', before)).toEqual([]);
  expect(readPermissionBlob(blob.replace('0.1.', '1.0.'), 'u', before)).toEqual(before);
  expect(readPermissionBlob(`x${blob.slice(1)}`, 'u', before)).toEqual(before);
  expect(readPermissionBlob(blob, 'other')).toEqual([]);
});
