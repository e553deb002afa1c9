import { useNavigate, useParams } from '@tanstack/react-router';
import { Archive, ArchiveRestore, Barcode, Copy, type LucideIcon } from 'lucide-react';
import { useState, type ReactNode } from 'react';
import { PRODUCT_STATUS_NAMES, ProductStatus } from '../../../domain/products/status.ts';
import type { Product } from '../../../domain/wire/product.ts';
import { readProducts } from '../../../offline/product-store.ts';
import { DeleteButton } from '../../api/delete-button.tsx';
import { useApp, useMirror } from '../../data/context.tsx';
import { formatDateTime } from '../../format.ts';
import { NotDownloaded, NotFound } from '../../shell/dead-ends.tsx';
import { Button, LinkButton } from '../../ui/button.tsx';
import { Card, Columns, Facts, Page } from '../../ui/layout.tsx';
import { PHONE, useMedia } from '../../ui/use-media.ts';
import { Variants } from '../groups/variants.tsx';
import { LabelsDialog } from '../labels/labels-dialog.tsx';
import { ListingPrices } from '../pricing/listing-prices.tsx';
import { ProductPricing } from '../pricing/product-pricing.tsx';
import { ProductPurchasing } from '../purchasing/product-purchasing.tsx';
import { Components, PartOfPacks } from './components.tsx';
import { CustomFields } from './custom-fields.tsx';
import { Listings } from './listings.tsx';
import { MoreDetails, ShippingDetails } from './more-details.tsx';
import { NamedTexts } from './named-texts.tsx';
import { BackToProducts, ProductStatusBadge } from './parts.tsx';
import { Picture } from './picture.tsx';
import { ProductForm } from './product-form.tsx';
import { ProductTags } from './product-tags.tsx';
import { RecentOrders } from './recent-orders.tsx';
import { StockCard } from './stock-card.tsx';
import { StockLedger } from './stock-ledger.tsx';
import { useSaveProduct } from './use-save-product.ts';

export function ProductPage(): ReactNode {
  const id = Number(useParams({ from: '/app/products/$product' }).product);
  return Number.isSafeInteger(id) ? <ProductDetail key={id} id={id} /> : <NotFound />;
}

function ProductDetail({ id }: { id: number }): ReactNode {
  const { downloaded, can } = useApp();
  const found = useMirror((db) => readProducts(db, [id]), [id]);
  const product = found?.get(id);
  if (!downloaded) return <NotDownloaded what="Products" />;
  if (!product) return found && <NotFound />;

  const isPack = product.components.length > 0;
  return (
    <Page
      back={<BackToProducts />}
      title={product.title}
      status={<ProductStatusBadge status={product.status} />}
      subtitle={product.sku}
      actions={<Actions product={product} />}
    >
      <Columns
        aside={
          <>
            <Picture product={product} />
            <Listings product={product} />
            <Components pack={product} />
            <PartOfPacks product={product} />
            <ProductTags product={product} />
            <Variants product={product} />
            <NamedTexts product={product} kind="attributes" />
            <NamedTexts product={product} kind="properties" />
            {!isPack && <ProductPurchasing product={product} />}
            {can('OrderView') && <RecentOrders product={product} />}
            <Dates product={product} />
          </>
        }
      >
        <StockCard product={product} />
        <ProductForm product={product} />
        <ProductPricing product={product} />
        <ListingPrices product={product} />
        <CustomFields product={product} />
        <MoreDetails product={product} />
        <ShippingDetails product={product} />
        {!isPack && <StockLedger product={product} />}
      </Columns>
    </Page>
  );
}

function Actions({ product }: { product: Product }): ReactNode {
  const { id, sku, status } = product;
  const { can } = useApp();
  const navigate = useNavigate();
  const save = useSaveProduct(product);
  const [printing, setPrinting] = useState(false);
  const isArchived = status === ProductStatus.Archived;
  const hasRoom = !useMedia(PHONE);
  const iconIfRoom = (icon: LucideIcon): LucideIcon | undefined => (hasRoom ? icon : undefined);
  const toList = (): Promise<void> =>
    navigate({ to: '/products/list/{-$status}', params: { status: undefined } });

  return (
    <>
      <Button icon={iconIfRoom(Barcode)} onPress={() => setPrinting(true)}>
        Labels
      </Button>
      {printing && <LabelsDialog ids={[id]} onClose={() => setPrinting(false)} />}
      {can('ProductCreate') && (
        <LinkButton
          icon={iconIfRoom(Copy)}
          to="/products/create/{-$product}"
          params={{ product: String(id) }}
        >
          Copy
        </LinkButton>
      )}
      {can('ProductEdit') && (
        <Button
          icon={iconIfRoom(isArchived ? ArchiveRestore : Archive)}
          onPress={() =>
            void save(
              { status: isArchived ? ProductStatus.Active : ProductStatus.Archived },
              { status },
            )
          }
        >
          {isArchived ? 'Restore' : 'Archive'}
        </Button>
      )}
      {can('ProductDelete') && (
        <DeleteButton noun="product" name={sku} path={`/api/products/${id}`} onDone={toList}>
          Only a product that nothing refers to can be deleted. To retire any other, archive it.
        </DeleteButton>
      )}
    </>
  );
}

function Dates({ product }: { product: Product }): ReactNode {
  const { status, created_at, updated_at, status_at = created_at } = product;
  const { timezone } = useApp().config;
  return (
    <Card>
      <Facts
        items={[
          ['Created', formatDateTime(created_at, timezone)],
          [`${PRODUCT_STATUS_NAMES[status]} since`, formatDateTime(status_at, timezone)],
          ['Last changed', formatDateTime(updated_at, timezone)],
        ]}
      />
    </Card>
  );
}
