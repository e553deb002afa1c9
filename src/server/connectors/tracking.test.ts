import { expect, test } from 'vitest';
import { requireKnownTracking } from './tracking.ts';

const check = (ours, theirs) => () =>
  requireKnownTracking({ tracking: ours.map((number) => ({ number })) }, theirs, 'Seller Central');

test('a shipment whose numbers the platform has none of is refused, with the one that it has', () => {
  expect(check(['NEW'], ['VOIDED'])).toThrow(
    'tracking number VOIDED. Correct it in Seller Central.',
  );
  expect(check(['FIRST', 'SECOND'], ['FIRST'])).not.toThrow();
  expect(check([], ['THEIRS'])).not.toThrow();
  expect(check(['OURS'], [undefined])).not.toThrow();
});
