import { ChannelError } from '../../connectors/channel-error.ts';

/** Follows a platform's cursors to the last page. A client without the ability gives no pages. */
export async function* pagesOf<Page extends { next: string | undefined }>(
  fetchPage: (cursor: string | undefined) => Promise<Page> | undefined,
): AsyncGenerator<Page> {
  const seen = new Set<string>();
  let page = await fetchPage(undefined);
  while (page) {
    yield page;
    if (page.next === undefined) return;
    if (seen.has(page.next))
      throw new ChannelError('unavailable', 'The store keeps sending the same page.');
    seen.add(page.next);
    page = await fetchPage(page.next);
  }
}
