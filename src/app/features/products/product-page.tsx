import { Link, useNavigate, useParams } from '@tanstack/react-router';
import { ChevronLeft, Copy } from 'lucide-react';
import type { ReactNode } from 'react';
import type { Product, ProductListing } from '../../../domain/wire/product.ts';
import { readProducts } from '../../../offline/product-store.ts';
import { DeleteButton } from '../../api/delete-button.tsx';
import { useApp, useMirror } from '../../data/context.tsx';
import { formatCount } from '../../format.ts';
import { NotDownloaded, NotFound } from '../../shell/dead-ends.tsx';
import { Badge } from '../../ui/badge.tsx';
import { LinkButton } from '../../ui/button.tsx';
import { Card, Columns, Muted, Page, TwoLines } from '../../ui/layout.tsx';
import { ListingPrices } from '../pricing/listing-prices.tsx';
import { ProductPricing } from '../pricing/product-pricing.tsx';
import { ProductPurchasing } from '../purchasing/product-purchasing.tsx';
import { Components } from './components.tsx';
import { CustomFields } from './custom-fields.tsx';
import { MoreDetails } from './more-details.tsx';
import { ProductForm } from './product-form.tsx';
import { ProductStatusBadge } from './product-parts.tsx';
import styles from './products.module.css';
import { StockCard } from './stock-card.tsx';
import { StockLedger } from './stock-ledger.tsx';

export function ProductPage(): ReactNode {
  const id = Number(useParams({ from: '/app/products/$product' }).product);
  return Number.isSafeInteger(id) ? <ProductDetail key={id} id={id} /> : <NotFound />;
}

function ProductDetail({ id }: { id: number }): ReactNode {
  const { downloaded } = useApp();
  const found = useMirror((db) => readProducts(db, [id]), [id]);
  const product = found?.get(id);
  if (!downloaded) return <NotDownloaded what="Products" />;
  if (!product) return found && <NotFound />;

  const isPack = product.components.length > 0;
  return (
    <Page
      back={
        <Link to="/products/list/{-$status}" params={{ status: undefined }}>
          <ChevronLeft />
          Products
        </Link>
      }
      title={product.title}
      status={<ProductStatusBadge status={product.status} />}
      subtitle={product.sku}
      actions={<Actions product={product} />}
    >
      <Columns
        aside={
          <>
            <Listings product={product} />
            <Components pack={product} />
            {!isPack && <ProductPurchasing product={product} />}
          </>
        }
      >
        <StockCard product={product} />
        <ProductForm product={product} />
        <ProductPricing product={product} />
        <ListingPrices product={product} />
        <CustomFields product={product} />
        <MoreDetails product={product} />
        {!isPack && <StockLedger product={product} />}
      </Columns>
    </Page>
  );
}

function Actions({ product: { id, sku } }: { product: Product }): ReactNode {
  const { can } = useApp();
  const navigate = useNavigate();
  const toList = (): Promise<void> =>
    navigate({ to: '/products/list/{-$status}', params: { status: undefined } });
  return (
    <>
      {can('ProductCreate') && (
        <LinkButton icon={Copy} to="/products/create/{-$product}" params={{ product: String(id) }}>
          Copy
        </LinkButton>
      )}
      {can('ProductDelete') && (
        <DeleteButton noun="product" name={sku} path={`/api/products/${id}`} onDone={toList}>
          Only a product that nothing refers to can be deleted. To retire any other, set its status
          to Archived.
        </DeleteButton>
      )}
    </>
  );
}

function Listings({ product }: { product: Product }): ReactNode {
  const { channels } = useApp();

  function state({ channel, error, disable_push, is_push_queued }: ProductListing): ReactNode {
    if (disable_push || !channels.get(channel)?.enablePush) return <Badge>Not sending</Badge>;
    if (is_push_queued) return <Badge tone="info">Sending</Badge>;
    return error ? <Badge tone="danger">Refused</Badge> : <Badge tone="success">In sync</Badge>;
  }

  function facts({ quantity, error }: ProductListing): string {
    return error ?? (quantity === null ? 'No quantity' : `Shows ${formatCount(quantity)}`);
  }

  return (
    <Card title="Listings">
      {product.listings.length === 0 && <Muted>Not listed on any channel.</Muted>}
      {product.listings.length > 0 && (
        <ul className={styles.choices}>
          {product.listings.map((listing) => (
            <li key={listing.id}>
              <TwoLines second={facts(listing)}>
                {channels.get(listing.channel)?.internalName}
              </TwoLines>
              {state(listing)}
            </li>
          ))}
        </ul>
      )}
    </Card>
  );
}
