import { setImmediate } from 'node:timers/promises';
import { expect, test } from 'vitest';
import { decodeCursor, encodeCursor } from './cursor.ts';
import { withReadAhead } from './read-ahead.ts';

const OWNER = { accountId: 1, userId: 1, permissions: ['ProductView', 'CostView'] };

const at = (next) => ({
  cursor: encodeCursor({
    epoch: 'e',
    access: 'a',
    floor: 0,
    version: 0,
    blocks: { upTo: 9, next },
  }),
});

/** A download whose page 7 is its last. Each page says which read made it. */
function download() {
  const reads = [];
  const pageAt = withReadAhead(async (_actor, { cursor }) => {
    const number = decodeCursor(cursor).blocks.next;
    const more = number < 7;
    return { read: reads.push(number), more, ...at(more ? number + 1 : undefined) };
  });
  return { reads, pageAt };
}

test('a page in the middle is read once, a few ahead of its call, and the last is read afresh', async () => {
  const { reads, pageAt } = download();
  await pageAt(OWNER, at(1));
  await setImmediate();
  expect(reads).toEqual([1, 2, 3, 4, 5]);
  for (const number of [2, 3, 4, 5, 6])
    expect(await pageAt(OWNER, at(number))).toMatchObject({ read: number });
  expect(await pageAt(OWNER, at(7))).toMatchObject({ read: 8 });
  expect(reads).toEqual([1, 2, 3, 4, 5, 6, 7, 7]);
});

test.for([{ accountId: 2 }, { userId: 2 }, { permissions: ['ProductView'] }])(
  'a caller with %o does not get a page that was made for another',
  async (difference) => {
    const { pageAt } = download();
    await pageAt(OWNER, at(1));
    await setImmediate();
    expect(await pageAt({ ...OWNER, ...difference }, at(2))).toMatchObject({ read: 6 });
  },
);
