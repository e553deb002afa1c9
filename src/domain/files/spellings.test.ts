import { describe, expect, test } from 'vitest';
import { dateOrderOf, dayIn, readDate } from './dates.ts';
import { readNumber } from './numbers.ts';

test.for([
  ['$1,234.50', 'point', '1234.50'],
  ['(€ 1.234,50)', 'comma', '-1234.50'],
  ['-$2.90', 'point', '-2.90'],
  ['($0.50)', 'point', '-0.50'],
  ['12.50-', 'point', '-12.50'],
  ["CHF 1'234.-", 'point', '1234'],
  ['1\u202f234,5 zł', 'comma', '1234.5'],
  ['₹1,23,456', 'point', '123456'],
  ['$ -', 'point', '0'],
  ['1.2E+3', 'point', '1200'],
  ['.5', 'point', '0.5'],
  ['１２.５', 'point', '12.5'],
  ['1,23', 'point', null],
  ['3 4', 'point', null],
  ['10 BOX', 'point', null],
  ['5%', 'point', null],
])('the number %s with a decimal %s is %s', ([cell, mark, digits]) => {
  expect(readNumber(cell, mark)).toBe(digits);
});

describe('dates', () => {
  test.for([
    '2026-03-04',
    '2026/3/4',
    '20260304',
    '03/04/2026',
    '3/4/26 9:05 PM',
    'Mar 4, 2026 12:38:23 AM',
    'Mar-04-26',
    '04-Mar-26',
    'Wednesday, March 4th, 2026',
    '4 March 2026 at 10:00',
    '4. März 2026',
    'Wed Mar 04 10:00:00 2026',
    '46085',
    '46085.75',
  ])('%s is the fourth of March', (cell) => {
    expect(readDate(cell, 'month-first').day).toBe('2026-03-04');
  });

  test.for(['2026-02-30', '13/13/2026', 'soon', 'March 2026', '2026-03-04 25:00', '12'])(
    '%s is no date',
    (cell) => {
      expect(readDate(cell, 'day-first')).toBeNull();
    },
  );

  test.for([
    ['2026-03-04T03:30:00Z', '2026-03-03'],
    ['2026-03-04T03:30:00.123+00:00', '2026-03-03'],
    ['2026-03-04 23:30:00 -0800', '2026-03-05'],
    ['Mar 4, 2026 11:30:00 PM PST', '2026-03-05'],
    ['Jul 4, 2026 8:59:00 PM PDT', '2026-07-04'],
    ['2026-03-04 23:30:00', '2026-03-04'],
    ['1772595000', '2026-03-03'],
  ])('%s is %s in New York', ([cell, day]) => {
    expect(dayIn('America/New_York')(readDate(cell, 'month-first'))).toBe(day);
  });

  test.for([
    [['03/04/2026', '25/04/2026'], { order: 'day-first' }],
    [['03/04/2026', '04/25/2026'], { order: 'month-first' }],
    [['03.04.2026'], { order: 'day-first' }],
    [['04/04/2026', '03/04/2026'], { kind: 'ambiguous', example: '03/04/2026' }],
    [['25/04/2026', '04/25/2026'], { kind: 'mixed' }],
    [['25/04/26', '26/04/26'], { order: 'day-first' }],
    [['26/03/04', '26/03/04'], { kind: 'ambiguous', rival: 'year' }],
    [['26.03.04'], { order: 'day-first' }],
    [['26/03/04', '26/03/05'], { kind: 'ambiguous', rival: 'year' }],
  ])('the column %j shows %j', ([cells, evidence]) => {
    expect(dateOrderOf(cells)).toMatchObject(evidence);
  });
});
