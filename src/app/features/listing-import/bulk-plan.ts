import { clearMatch } from '../../../domain/listings/matcher.ts';
import type { Decision, RemoteListing } from '../../../domain/wire/remote-listing.ts';

export interface BulkRules {
  /** The score from which a listing's best match is linked. Null links none. */
  leastScore: number | null;
  /** Which of the other listings become products. */
  create: 'none' | 'unmatched' | 'all';
}

/** What was chosen for single listings, by their ids. Null leaves one unlinked. */
export type Exceptions = ReadonlyMap<number, Decision | null>;

export function decide(
  { id, matches }: Pick<RemoteListing, 'id' | 'matches'>,
  { leastScore, create }: BulkRules,
  exceptions: Exceptions,
): Decision | null {
  const own = exceptions.get(id);
  if (own !== undefined) return own;
  const match = leastScore === null ? undefined : clearMatch(matches, leastScore);
  if (match) return { id, action: 'attach', product_id: match.product_id };
  const creates = create === 'all' || (create === 'unmatched' && matches.length === 0);
  return creates ? { id, action: 'create' } : null;
}
