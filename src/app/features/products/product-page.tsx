import { Link, useParams } from '@tanstack/react-router';
import { ChevronLeft } from 'lucide-react';
import type { ReactNode } from 'react';
import type { Product, ProductListing } from '../../../domain/wire/product.ts';
import { readProducts } from '../../../offline/product-store.ts';
import { useApp, useMirror } from '../../data/context.tsx';
import { formatCount } from '../../format.ts';
import { NotDownloaded, NotFound } from '../../shell/dead-ends.tsx';
import { Badge } from '../../ui/badge.tsx';
import { Card, Columns, Muted, Page, TwoLines } from '../../ui/layout.tsx';
import { ListingPrices } from '../pricing/listing-prices.tsx';
import { ProductPricing } from '../pricing/product-pricing.tsx';
import { ProductPurchasing } from '../purchasing/product-purchasing.tsx';
import { CustomFields } from './custom-fields.tsx';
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
    >
      <Columns
        aside={
          <>
            <Listings product={product} />
            {isPack && <Components pack={product} />}
            {!isPack && <ProductPurchasing product={product} />}
          </>
        }
      >
        <StockCard product={product} />
        <ProductForm product={product} />
        <ProductPricing product={product} />
        <ListingPrices product={product} />
        <CustomFields product={product} />
        {!isPack && <StockLedger product={product} />}
      </Columns>
    </Page>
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

function Components({ pack }: { pack: Product }): ReactNode {
  const products = useMirror(
    (db) =>
      readProducts(
        db,
        pack.components.map(({ product_id }) => product_id),
      ),
    [pack.version],
  );
  return (
    <Card title="Made of">
      {pack.components.map(({ product_id, quantity }) => {
        const component = products?.get(product_id);
        return (
          <TwoLines
            key={product_id}
            second={component && `${formatCount(component.quantity)} available`}
          >
            {quantity} ×{' '}
            <Link to="/products/$product" params={{ product: String(product_id) }}>
              {component?.title}
            </Link>
          </TwoLines>
        );
      })}
    </Card>
  );
}
