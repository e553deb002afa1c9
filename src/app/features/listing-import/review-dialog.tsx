import type { ReactNode } from 'react';
import type { Product } from '../../../domain/wire/product.ts';
import type { Overrides, RemoteListing, ShownMatch } from '../../../domain/wire/remote-listing.ts';
import { api, explain, type Result } from '../../api/client.ts';
import { ServerButton } from '../../api/server-button.tsx';
import { useApp } from '../../data/context.tsx';
import { formatAmount, formatCount } from '../../format.ts';
import { showError } from '../../state/toasts.ts';
import { Banner } from '../../ui/banner.tsx';
import { Facts, Muted, Stack } from '../../ui/layout.tsx';
import { Dialog } from '../../ui/overlays.tsx';
import { ProductSearch } from '../products/product-search.tsx';
import styles from './listing-import.module.css';
import { NamesForm } from './names-form.tsx';
import { MatchLine } from './parts.tsx';

interface Props {
  listing: RemoteListing;
  onLinked: (sku: string) => void;
}

function attach(listing: RemoteListing, productId: number): Promise<Result<object>> {
  return api('POST', `/api/remote-listings/attach-product/${listing.id}/${productId}`);
}

export function LinkMatchButton({
  listing,
  match,
  onLinked,
}: Props & { match: ShownMatch }): ReactNode {
  return (
    <ServerButton
      aria-label={`Link to ${match.sku}`}
      call={() => attach(listing, match.product_id)}
      onSuccess={() => onLinked(match.sku)}
    >
      Link
    </ServerButton>
  );
}

/** All that can be done with one listing: link a match, link any product, or make a new one. */
export function ReviewDialog({ onClose, ...props }: Props & { onClose: () => void }): ReactNode {
  const { can } = useApp();
  const { listing, onLinked } = props;

  async function create(names: Overrides): Promise<Result<object>> {
    const path = `/api/remote-listings/create-product/${listing.id}`;
    const result = await api<{ product: Product }>('POST', path, names);
    if (result.success) onLinked(result.product.sku);
    return result;
  }

  return (
    <Dialog title={listing.title} onClose={onClose} wide>
      <ListingFacts listing={listing} />
      {listing.import && <Banner tone="warning">{listing.import.message}</Banner>}
      {can('ListingCreate') && can('ProductView') && <LinkChoices {...props} />}
      {can('ProductCreate') && (
        <Stack gap={10}>
          <h3>Create a product</h3>
          <Muted>It starts with the listing's price, quantity and barcode.</Muted>
          <NamesForm listing={listing} submitLabel="Create product" onSubmit={create} />
        </Stack>
      )}
    </Dialog>
  );
}

function ListingFacts({ listing }: Pick<Props, 'listing'>): ReactNode {
  const { channels, config } = useApp();
  const { channel, sku, barcode, options, price, quantity, locator } = listing;
  const facts: [string, string | null | undefined][] = [
    ['Channel', channels.get(channel)?.internalName],
    ['SKU', sku],
    ['Barcode', barcode],
    ['Variation', Object.values(options).join(' / ')],
    ['Price', price && formatAmount(price, config.currency)],
    ['Available', quantity === null ? null : formatCount(quantity)],
    ['Listing ID', locator],
  ];
  return (
    <div className={styles.facts}>
      <Facts items={facts.filter(([, value]) => value)} />
    </div>
  );
}

function LinkChoices({ listing, onLinked }: Props): ReactNode {
  async function link({ id, sku }: Product): Promise<void> {
    const result = await attach(listing, id);
    if (result.success) onLinked(sku);
    else showError(explain(result));
  }

  return (
    <Stack gap={10}>
      <h3>Link to a product</h3>
      {listing.matches.map((match) => (
        <div key={match.product_id} className={styles.spread}>
          <MatchLine match={match} />
          <LinkMatchButton listing={listing} match={match} onLinked={onLinked} />
        </div>
      ))}
      <ProductSearch label="Search products" onChoose={(product) => void link(product)} />
    </Stack>
  );
}
