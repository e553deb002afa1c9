import { SECOND_MS } from '../../../domain/time.ts';
import type { PullRequest } from '../../../domain/wire/sync.ts';
import type { Actor } from '../../context.ts';
import type { LongPage } from './pull-answer.ts';

const KEEP_MS = 10 * SECOND_MS;
/** A lead that is gained on products pays for the pages of orders, which take longer to make. */
const PAGES_AHEAD = 4;

type ReadPage = (actor: Actor, request: PullRequest) => Promise<LongPage>;

/**
 * Makes a download's next pages while the device takes in this one. To the device, a page
 * made early is like one that the network delayed. A last page never is, as it has receipts and the time.
 */
export function withReadAhead(read: ReadPage): ReadPage {
  const ready = new Map<string, Promise<LongPage | undefined>>();
  const keyOf = (actor: Actor, { cursor }: PullRequest): string => JSON.stringify([actor, cursor]);

  function readEarly(actor: Actor, request: PullRequest): Promise<LongPage | undefined> {
    const key = keyOf(actor, request);
    // A fault shows when the page is asked for, and read again.
    const page = read(actor, request).catch(() => undefined);
    ready.set(key, page);
    setTimeout(() => ready.delete(key), KEEP_MS).unref();
    return page;
  }

  async function prepareAfter(actor: Actor, request: PullRequest, last: LongPage): Promise<void> {
    let page: LongPage | undefined = last;
    for (let ahead = 0; ahead < PAGES_AHEAD && page?.more; ahead++) {
      const next: PullRequest = { ...request, cursor: page.cursor };
      page = await (ready.get(keyOf(actor, next)) ?? readEarly(actor, next));
    }
  }

  return async (actor, request) => {
    const key = keyOf(actor, request);
    const early = await ready.get(key);
    ready.delete(key);
    const page = early?.more ? early : await read(actor, request);
    void prepareAfter(actor, request, page);
    return page;
  };
}
