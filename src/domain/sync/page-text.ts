import type { PullPage } from '../wire/sync.ts';

// A page is ordinary JSON, laid out with each block on a line of its own. The database's text
// thus goes out as it is, and a device cuts it out again without parsing or copying it.

export function pageText({ productBlocks = [], ...rest }: PullPage): string {
  if (productBlocks.length === 0) return JSON.stringify(rest);
  const blockKeys = productBlocks.map(({ key }) => key);
  const opening = JSON.stringify({ ...rest, blockKeys }).slice(0, -1);
  const blocks = productBlocks.map(({ json }) => json).join('\n,\n');
  return `${opening},"productBlocks":[\n${blocks}\n]}`;
}

/** Throws if the text has been cut short or laid out anew. An answer without blocks is parsed as it is. */
export function parsePageText(text: string): unknown {
  const [opening = '', ...lines] = text.split('\n');
  const closing = lines.pop() ?? '';
  const { blockKeys, ...page } = JSON.parse(opening + closing) as { blockKeys?: number[] };
  if (blockKeys === undefined) return page;

  const blocks = lines.filter((line) => line !== ',');
  if (blocks.length !== blockKeys.length) throw new Error('The page lacks some of its blocks.');
  return { ...page, productBlocks: blocks.map((json, at) => ({ key: blockKeys[at], json })) };
}
