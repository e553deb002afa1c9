import { expect, test } from 'vitest';
import { barsOf } from './code-128.ts';

function modulesOf(text: string) {
  const { width, path } = barsOf(text)!;
  const modules = Array(width).fill('0');
  for (const [, left, thickness] of path.matchAll(/M(\d+) 0h(\d+)/g))
    modules.fill('1', Number(left), Number(left) + Number(thickness));
  return modules.join('');
}

test('the bars are those of the standard, between quiet zones', () => {
  const [quiet, startB, stop] = ['0'.repeat(10), '11010010000', '1100011101011'];
  // A is symbol 33, and the check symbol is (104 + 33) mod 103 = 34.
  expect(modulesOf('A')).toBe(quiet + startB + '10100011000' + '10001011000' + stop + quiet);
});

test.each(['', 'Größe', '日本', 'two\nlines', 'x'.repeat(81)])('%j has no bars', (text) => {
  expect(barsOf(text)).toBeUndefined();
});
