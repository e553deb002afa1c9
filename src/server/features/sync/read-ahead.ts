import { SECOND_MS } from '../../../domain/time.ts';
import type { PullRequest } from '../../../domain/wire/sync.ts';
import type { Actor } from '../../context.ts';
import type { LongPage } from './pull-answer.ts';

const KEEP_MS = 10 * SECOND_MS;

type ReadPage = (actor: Actor, request: PullRequest) => Promise<LongPage>;

/**
 * Makes a download's next page while the device takes in this one. To the device, a page
 * made early is like one that the network delayed. A last page never is, as it has receipts and the time.
 */
export function withReadAhead(read: ReadPage): ReadPage {
  const ready = new Map<string, Promise<LongPage | undefined>>();
  const keyOf = (actor: Actor, { cursor }: PullRequest): string => JSON.stringify([actor, cursor]);

  function prepare(actor: Actor, request: PullRequest): void {
    const key = keyOf(actor, request);
    // A fault shows when the page is asked for, and read again.
    ready.set(
      key,
      read(actor, request).catch(() => undefined),
    );
    setTimeout(() => ready.delete(key), KEEP_MS).unref();
  }

  return async (actor, request) => {
    const key = keyOf(actor, request);
    const early = await ready.get(key);
    ready.delete(key);
    const page = early?.more ? early : await read(actor, request);
    if (page.more) prepare(actor, { ...request, cursor: page.cursor });
    return page;
  };
}
