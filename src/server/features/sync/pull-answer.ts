import type { PullRequest } from '../../../domain/wire/sync.ts';
import type { ReadContext } from '../../context.ts';
import { decodeCursor, isMidway } from './cursor.ts';
import { pullPage } from './pull.ts';

/** Nearly every pull fits in the first page. A device that needs more is far behind, and gets long ones. */
const FIRST_PAGE_SIZE = 500;
const LONG_PAGE_SIZE = 5000;

export function isLongPull(request: PullRequest): boolean {
  return isMidway(decodeCursor(request.cursor ?? ''));
}

/** The answer as JSON text, which crosses between threads far faster than its objects would. */
export async function pullAnswer(ctx: ReadContext, request: PullRequest): Promise<string> {
  const page = await pullPage(ctx, request, isLongPull(request) ? LONG_PAGE_SIZE : FIRST_PAGE_SIZE);
  return JSON.stringify({ success: true, message: '', ...page });
}
