import { expect, test } from 'vitest';
import { pageText, parsePageText } from './page-text.ts';

const blocks = [{ title: ['Two\nlines', '\n,\n'] }, { title: ['Tasse à café ☕'] }];
const page = {
  cursor: 'a\nb',
  productBlocks: blocks.map((block, at) => ({ key: 7 + at, json: JSON.stringify(block) })),
};

test('a page is plain JSON, and its blocks come back as the text that they were', () => {
  expect(JSON.parse(pageText(page))).toEqual({
    cursor: 'a\nb',
    blockKeys: [7, 8],
    productBlocks: blocks,
  });
  expect(parsePageText(pageText(page))).toEqual(page);
  expect(parsePageText(pageText({ cursor: 'c', productBlocks: [] }))).toEqual({ cursor: 'c' });
});

test('a page that was cut short or laid out anew is never taken for a smaller one', () => {
  const text = pageText(page);
  for (let length = 0; length < text.length; length++)
    expect(() => parsePageText(text.slice(0, length))).toThrow();
  expect(() => parsePageText(JSON.stringify(JSON.parse(text)))).toThrow('lacks some');
});
