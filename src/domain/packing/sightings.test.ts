import { expect, test } from 'vitest';
import { Sightings } from './sightings.ts';

function scansIn(frames: Record<number, string[]>) {
  const sightings = new Sightings();
  return Object.entries(frames).flatMap(([ms, codes]) => sightings.scanIn(codes, Number(ms)) ?? []);
}

test('a code counts once while it stays in view, even through missed or slow frames', () => {
  expect(scansIn({ 0: ['A'], 100: ['A'], 200: [], 900: ['A'], 5000: ['A'] })).toEqual(['A']);
});

test('a code counts again once it has been taken away', () => {
  expect(scansIn({ 0: ['A'], 1300: [], 1400: ['A'] })).toEqual(['A', 'A']);
});

test('two labels on one item give one scan, and a slip left in view hides nothing', () => {
  expect(scansIn({ 0: ['SLIP'], 100: ['SLIP', 'SKU', 'UPC'], 200: ['SLIP', 'UPC'] })).toEqual([
    'SLIP',
    'SKU',
  ]);
});
