import { Pencil } from 'lucide-react';
import { useState, type ReactNode } from 'react';
import type { Decision, RemoteListing } from '../../../domain/wire/remote-listing.ts';
import { useApp } from '../../data/context.tsx';
import { Button } from '../../ui/button.tsx';
import { DataList } from '../../ui/data-list.tsx';
import { Dialog } from '../../ui/overlays.tsx';
import styles from './listing-import.module.css';
import { NamesForm } from './names-form.tsx';
import { LISTING_COLUMN, ListingName, MATCH_COLUMN, MatchLine, QUANTITY_COLUMN } from './parts.tsx';

interface Props {
  listings: RemoteListing[];
  resetKey: string;
  decisionFor: (listing: RemoteListing) => Decision | null;
  onDecide: (id: number, decision: Decision | null) => void;
}

/** Each listing with what will become of it, which can be changed. */
export function BulkRows({ listings, resetKey, decisionFor, onDecide }: Props): ReactNode {
  const [naming, setNaming] = useState<RemoteListing>();
  const named = naming && decisionFor(naming);

  function choice(listing: RemoteListing): ReactNode {
    const decision = decisionFor(listing);
    return (
      <div className={styles.choice}>
        <DecisionSelect listing={listing} decision={decision} onDecide={onDecide} />
        {decision?.action === 'create' && (
          <Button
            icon={Pencil}
            aria-label={`Rename the product for ${listing.title}`}
            onPress={() => setNaming(listing)}
          />
        )}
      </div>
    );
  }

  function reason(listing: RemoteListing): ReactNode {
    const decision = decisionFor(listing);
    if (listing.import && decision?.action !== 'attach')
      return <div className={styles.failure}>{listing.import.message}</div>;
    const productId = decision?.action === 'attach' && decision.product_id;
    const chosen = listing.matches.find(({ product_id }) => product_id === productId);
    return <MatchLine match={chosen ?? listing.matches[0]} />;
  }

  return (
    <>
      <DataList
        label="Listings to process"
        columns={[
          LISTING_COLUMN,
          QUANTITY_COLUMN,
          { ...MATCH_COLUMN, header: 'Match', cell: reason },
          { id: 'action', header: 'Action', width: 'minmax(0, min(260px, 30%))', cell: choice },
        ]}
        card={(listing) => (
          <div className={styles.stackedCard}>
            <ListingName listing={listing} />
            {reason(listing)}
            {choice(listing)}
          </div>
        )}
        heights={{ row: 60, card: 168 }}
        count={listings.length}
        rowAt={(index) => listings[index]}
        resetKey={resetKey}
      />
      {naming && named?.action === 'create' && (
        <Dialog title="Name the new product" onClose={() => setNaming(undefined)}>
          <NamesForm
            listing={naming}
            chosen={named.title === undefined ? undefined : named}
            submitLabel="Use these names"
            onSubmit={(names) => {
              onDecide(naming.id, { id: naming.id, action: 'create', ...names });
              setNaming(undefined);
              return Promise.resolve({ success: true });
            }}
          />
        </Dialog>
      )}
    </>
  );
}

function DecisionSelect({
  listing: { id, title, matches },
  decision,
  onDecide,
}: { listing: RemoteListing; decision: Decision | null } & Pick<Props, 'onDecide'>): ReactNode {
  const { can } = useApp();
  const value = decision?.action === 'attach' ? decision.product_id : (decision?.action ?? 'leave');

  function choose(chosen: string): void {
    if (chosen === 'leave') onDecide(id, null);
    else if (chosen === 'create') onDecide(id, { id, action: 'create' });
    else onDecide(id, { id, action: 'attach', product_id: Number(chosen) });
  }

  return (
    <select
      aria-label={`Action for ${title}`}
      value={value}
      data-acts={decision !== null || undefined}
      onChange={({ target }) => choose(target.value)}
    >
      <option value="leave">Leave unlinked</option>
      {can('ListingCreate') &&
        matches.map(({ product_id, sku, score }) => (
          <option key={product_id} value={product_id}>
            Link to {sku} ({score})
          </option>
        ))}
      {can('ProductCreate') && (
        <option value="create">
          Create {(decision?.action === 'create' ? decision.sku : undefined) ?? 'a product'}
        </option>
      )}
    </select>
  );
}
