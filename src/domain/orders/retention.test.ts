import { expect, test } from 'vitest';
import { retentionDays } from './retention.ts';

test.for([
  ['amazon', {}, 30],
  ['oblivia', {}, null],
  ['amazon', { 1: 7 }, 7],
  ['oblivia', { 1: 90, 2: 7 }, 90],
])(
  'a channel of type %s with the setting %j keeps buyer data for %s days',
  ([type, buyer_data_days, days]) => {
    expect(retentionDays({ id: 1, type }, { buyer_data_days })).toBe(days);
  },
);
