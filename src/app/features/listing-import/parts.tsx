import type { ReactNode } from 'react';
import { shortLocator } from '../../../domain/listings/locator.ts';
import type { RemoteListing, ShownMatch } from '../../../domain/wire/remote-listing.ts';
import { formatCount } from '../../format.ts';
import { Badge } from '../../ui/badge.tsx';
import type { Column } from '../../ui/data-list.tsx';
import { Muted, TwoLines } from '../../ui/layout.tsx';
import styles from './listing-import.module.css';

export const STRONG_SCORE = 90;

export const MATCH_TYPES = { sku: 'SKU', barcode: 'Barcode', title: 'Title', none: 'No match' };

export function containing(listings: RemoteListing[], search: string): RemoteListing[] {
  const words = search.toLowerCase().split(/\s+/).filter(Boolean);
  if (words.length === 0) return listings;
  return listings.filter(({ title, sku, locator, barcode }) => {
    const text = [title, sku, locator, barcode].join(' ').toLowerCase();
    return words.every((word) => text.includes(word));
  });
}

export function ListingName({ listing }: { listing: RemoteListing }): ReactNode {
  const { title, sku, locator } = listing;
  const codes = (
    <>
      {sku ?? 'No SKU'}
      {locator !== sku && <span title={locator}> · {shortLocator(locator)}</span>}
    </>
  );
  return (
    <TwoLines second={codes}>
      <span title={title}>{title}</span>
    </TwoLines>
  );
}

export function MatchLine({ match }: { match: ShownMatch | undefined }): ReactNode {
  if (!match) return <Muted>No match</Muted>;
  const { score, type, sku, title } = match;
  const evidence = (
    <span className={styles.evidence}>
      <Badge tone={score >= STRONG_SCORE ? 'success' : 'neutral'}>
        {MATCH_TYPES[type]} {score}
      </Badge>
      {sku}
    </span>
  );
  return <TwoLines second={evidence}>{title}</TwoLines>;
}

export const LISTING_COLUMN: Column<RemoteListing> = {
  id: 'listing',
  header: 'Listing',
  width: 'minmax(0, 1fr)',
  cell: (listing) => <ListingName listing={listing} />,
};

export const QUANTITY_COLUMN: Column<RemoteListing> = {
  id: 'quantity',
  header: 'Available',
  width: '68px',
  align: 'end',
  wide: true,
  cell: ({ quantity }) => (quantity === null ? '—' : formatCount(quantity)),
};

export const MATCH_COLUMN: Column<RemoteListing> = {
  id: 'match',
  header: 'Best match',
  width: 'minmax(0, 1fr)',
  cell: ({ matches }) => <MatchLine match={matches[0]} />,
};
