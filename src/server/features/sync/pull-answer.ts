import { constants, gzipSync } from 'node:zlib';
import { pageText } from '../../../domain/sync/page-text.ts';
import type { PullRequest } from '../../../domain/wire/sync.ts';
import type { ReadContext } from '../../context.ts';
import type { JsonText } from '../../db/columns.ts';
import { ok } from '../../http/routes.ts';
import { decodeCursor, isMidway } from './cursor.ts';
import { pullPage, SHORT_PAGE_SIZE } from './pull.ts';

/** For a device that is far behind. */
const LONG_PAGE_SIZE = 5000;

export function isLongPull(request: PullRequest): boolean {
  return isMidway(decodeCursor(request.cursor ?? ''));
}

export async function shortPull(ctx: ReadContext, request: PullRequest): Promise<JsonText> {
  return pageText(ok(await pullPage(ctx, request, SHORT_PAGE_SIZE)));
}

export interface LongPage {
  gzip: Uint8Array;
  more: boolean;
  cursor: string;
}

/** The answer is compressed where it is made, so that its megabytes never reach the thread that serves requests. */
export async function longPull(ctx: ReadContext, request: PullRequest): Promise<LongPage> {
  const page = await pullPage(ctx, request, LONG_PAGE_SIZE);
  const gzip = gzipSync(pageText(ok(page)), { level: constants.Z_BEST_SPEED });
  return { gzip, more: page.more, cursor: page.cursor };
}
