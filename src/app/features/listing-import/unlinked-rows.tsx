import { Check } from 'lucide-react';
import { useState, type ReactNode } from 'react';
import type { RemoteListing } from '../../../domain/wire/remote-listing.ts';
import { useApp } from '../../data/context.tsx';
import { Badge } from '../../ui/badge.tsx';
import { Button } from '../../ui/button.tsx';
import { DataList } from '../../ui/data-list.tsx';
import styles from './listing-import.module.css';
import { LISTING_COLUMN, ListingName, MATCH_COLUMN, MatchLine, QUANTITY_COLUMN } from './parts.tsx';
import { LinkMatchButton, ReviewDialog } from './review-dialog.tsx';

interface Props {
  listings: RemoteListing[];
  resetKey: string;
  /** By listing id, the SKUs that were linked on this screen. */
  linked: ReadonlyMap<number, string>;
  onLinked: (id: number, sku: string) => void;
}

/** A listing that has just been linked keeps its place, so that no row moves under a finger. */
export function UnlinkedRows({ listings, linked, resetKey, onLinked }: Props): ReactNode {
  const { can, channels } = useApp();
  const [openId, setOpenId] = useState<number>();
  const open = listings.find(({ id }) => id === openId && !linked.has(id));

  const link = (listing: RemoteListing): ReactNode =>
    can('ListingCreate') &&
    !linked.has(listing.id) &&
    listing.matches[0] && (
      <LinkMatchButton
        key={listing.id}
        listing={listing}
        match={listing.matches[0]}
        onLinked={(sku) => onLinked(listing.id, sku)}
      />
    );
  const review = ({ id, title }: RemoteListing): ReactNode =>
    linked.has(id) ? (
      <Badge tone="success" icon={Check}>
        Linked
      </Badge>
    ) : (
      <Button aria-label={`Review ${title}`} onPress={() => setOpenId(id)}>
        Review
      </Button>
    );
  const match = ({ id, matches }: RemoteListing): ReactNode =>
    linked.has(id) ? (
      <span role="status">Linked to {linked.get(id)}</span>
    ) : (
      <MatchLine match={matches[0]} />
    );

  return (
    <>
      <DataList
        label="Unlinked listings"
        columns={[
          LISTING_COLUMN,
          {
            id: 'channel',
            header: 'Channel',
            width: '120px',
            wide: true,
            cell: ({ channel }) => channels.get(channel)?.internalName,
          },
          QUANTITY_COLUMN,
          { ...MATCH_COLUMN, cell: match },
          {
            id: 'actions',
            header: 'Actions',
            width: '148px',
            align: 'end',
            interactive: true,
            cell: (listing) => (
              <div className={styles.spread}>
                {link(listing)}
                {review(listing)}
              </div>
            ),
          },
        ]}
        card={(listing) => (
          <div className={styles.card}>
            <ListingName listing={listing} />
            {review(listing)}
            {match(listing)}
            {link(listing)}
          </div>
        )}
        heights={{ row: 60, card: 124 }}
        count={listings.length}
        rowAt={(index) => listings[index]}
        isDimmed={({ id }) => linked.has(id)}
        resetKey={resetKey}
      />
      {open && (
        <ReviewDialog
          listing={open}
          onLinked={(sku) => onLinked(open.id, sku)}
          onClose={() => setOpenId(undefined)}
        />
      )}
    </>
  );
}
