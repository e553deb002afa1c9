import { expect, test } from 'vitest';
import { regionCode } from './regions.ts';

test.for([
  ['US', 'Virginia', 'VA'],
  ['US', 'Armed Forces Middle East', 'AE'],
  ['US', 'Armed Forces Pacific', 'AP'],
  ['CA', 'Ontario', 'ON'],
  ['GB', 'Kent', 'Kent'],
])('in %s, %s is %s', ([country, name, code]) => {
  expect(regionCode(country, name)).toBe(code);
});
