import { Link, useNavigate, useParams } from '@tanstack/react-router';
import { ChevronLeft } from 'lucide-react';
import { useState, type ReactNode } from 'react';
import type { Cell } from '../../../domain/files/csv.ts';
import type { Product } from '../../../domain/wire/product.ts';
import { readPurchaseOrders, readVendors } from '../../../offline/purchasing.ts';
import { allPages } from '../../api/all-pages.ts';
import { DeleteButton } from '../../api/delete-button.tsx';
import { useServerData } from '../../api/use-server-data.ts';
import { useApp, useMirror } from '../../data/context.tsx';
import { formatAmount, formatCount } from '../../format.ts';
import { NotDownloaded, NotFound } from '../../shell/dead-ends.tsx';
import { showToast } from '../../state/toasts.ts';
import { Button } from '../../ui/button.tsx';
import { Card, Columns, Muted, Page, TwoLines } from '../../ui/layout.tsx';
import { SimpleTable } from '../../ui/simple-table.tsx';
import { ExportButton } from '../export/export-button.tsx';
import { Quantity } from '../products/parts.tsx';
import { NewOrderButton } from '../purchasing/new-order-button.tsx';
import { OrderLinks } from '../purchasing/parts.tsx';
import { VendorForm } from './vendor-form.tsx';

const SHOWN_ORDERS = 15;

export function VendorPage(): ReactNode {
  const id = Number(useParams({ from: '/app/products/vendors/$id' }).id);
  const { can, downloaded } = useApp();
  const navigate = useNavigate();
  const vendors = useMirror(readVendors, []);
  const orders = useMirror(readPurchaseOrders, [])?.filter(({ vendor_id }) => vendor_id === id);
  const vendor = vendors?.find((each) => each.id === id);
  if (!downloaded) return <NotDownloaded what="Vendors" />;
  if (!vendor) return vendors && <NotFound />;

  const actions = (
    <>
      {can('VendorDelete') && (
        <DeleteButton
          noun="vendor"
          name={vendor.name}
          path={`/api/vendors/${id}`}
          onDone={() => navigate({ to: '/products/vendors' })}
        >
          Products that prefer this vendor will have none. A vendor with purchase orders cannot be
          deleted.
        </DeleteButton>
      )}
      <NewOrderButton vendorId={id} />
    </>
  );
  const aside = can('PurchaseView') && (
    <Card title="Latest purchase orders">
      {orders?.length === 0 && <Muted>Nothing has been ordered yet.</Muted>}
      <OrderLinks orders={orders?.slice(0, SHOWN_ORDERS) ?? []} />
    </Card>
  );

  return (
    <Page
      key={id}
      back={
        <Link to="/products/vendors">
          <ChevronLeft />
          Vendors
        </Link>
      }
      title={vendor.name}
      actions={actions}
    >
      <Columns aside={aside}>
        <Card title="Details">
          <VendorForm vendor={vendor} onSaved={({ name }) => showToast(`${name} saved.`)} />
        </Card>
        {can('ProductView') && <VendorProducts vendorId={id} />}
      </Columns>
    </Page>
  );
}

async function exportRows(vendorId: number, withCosts: boolean): Promise<Cell[][]> {
  const products = await allPages<Product>(`/api/vendors/${vendorId}/products`, 'products');
  return [
    ['SKU', 'Title', 'Vendor code', 'Available', 'Incoming', ...(withCosts ? ['Vendor cost'] : [])],
    ...products.map(({ sku, title, vendor_code, quantity, incoming, pieceCost }) => [
      ...[sku, title, vendor_code, quantity, incoming],
      ...(withCosts ? [pieceCost] : []),
    ]),
  ];
}

function VendorProducts({ vendorId }: { vendorId: number }): ReactNode {
  const { can, config } = useApp();
  const [cursors, setCursors] = useState<string[]>([]);
  const query = cursors.length > 0 ? `?cursor=${cursors.at(-1) ?? ''}` : '';
  const { data, failure } = useServerData<{
    products: { data: Product[]; next_cursor: string | null };
  }>(`/api/vendors/${vendorId}/products${query}`);
  const { data: products = [], next_cursor: next } = data?.products ?? {};

  const paging = (cursors.length > 0 || next) && (
    <>
      <Button isDisabled={cursors.length === 0} onPress={() => setCursors(cursors.slice(0, -1))}>
        Previous
      </Button>
      <Button isDisabled={!next} onPress={() => next && setCursors([...cursors, next])}>
        Next
      </Button>
    </>
  );
  if (products.length === 0) {
    const none =
      cursors.length > 0
        ? 'No more products.'
        : "None yet. Choose this vendor on a product's page, or for many with Set vendor in the product list.";
    return (
      <Card title="Products" actions={paging}>
        <Muted>{failure?.message ?? (data && none)}</Muted>
      </Card>
    );
  }

  const actions = (
    <>
      {paging}
      <ExportButton
        fileName="vendor-products.csv"
        rows={() => exportRows(vendorId, can('CostView'))}
      />
    </>
  );
  return (
    <Card title="Products" actions={actions} flush>
      <SimpleTable
        label="Products from this vendor"
        rows={products}
        keyOf={({ id }) => id}
        columns={[
          {
            header: 'Product',
            cell: ({ id, title, sku, vendor_code }) => (
              <TwoLines second={[sku, vendor_code].filter(Boolean).join(' · ')}>
                <Link to="/products/$product" params={{ product: String(id) }}>
                  {title}
                </Link>
              </TwoLines>
            ),
          },
          can('CostView') && {
            header: 'Vendor cost',
            numeric: true,
            optional: true,
            cell: ({ pieceCost }) => formatAmount(pieceCost, config.currency),
          },
          { header: 'Available', numeric: true, cell: (product) => <Quantity product={product} /> },
          {
            header: 'Incoming',
            numeric: true,
            optional: true,
            cell: ({ incoming }) => formatCount(incoming),
          },
        ]}
      />
    </Card>
  );
}
