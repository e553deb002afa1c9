import type { ReactNode } from 'react';
import type { Permission } from '../../../domain/accounts/permissions.ts';
import { fieldValue } from '../../../domain/products/custom-values.ts';
import { ProductStatus } from '../../../domain/products/status.ts';
import type { Config } from '../../../domain/wire/config.ts';
import type { Product } from '../../../domain/wire/product.ts';
import { hasError } from '../../../workers/catalogue/filters.ts';
import { CUSTOM } from '../../../workers/catalogue/view.ts';
import { useApp } from '../../data/context.tsx';
import { useTags } from '../../data/use-tags.ts';
import { useVendors } from '../../data/use-vendors.ts';
import { formatAmount, formatCount } from '../../format.ts';
import { useChosenColumns } from '../../state/kept.ts';
import { Age } from '../../ui/age.tsx';
import { Badge } from '../../ui/badge.tsx';
import type { ChoosableColumn } from '../../ui/column-chooser.tsx';
import { rowLink } from '../../ui/data-list.tsx';
import { Muted } from '../../ui/layout.tsx';
import { MarginPercent } from '../pricing/margin.tsx';
import { ProductLink, ProductStatusBadge, Quantity } from '../products/parts.tsx';
import { CELL_EDITS, customEdit, type CellEdit } from './cell-edits.ts';

const DEFAULT_COLUMNS = ['sku', 'title', 'location', 'quantity', 'listings'];

export interface ProductColumn extends ChoosableColumn {
  /** Its least width. */
  pixels: number;
  /** Its share of the room that is left over. */
  grow?: number;
  align?: 'end';
  cell: (product: Product) => ReactNode;
  edit?: CellEdit;
}

interface ProductColumns {
  all: ProductColumn[];
  shown: ProductColumn[];
  chosen: readonly string[];
  choose: (ids: readonly string[]) => void;
}

export function useProductColumns(): ProductColumns {
  const [chosen, choose] = useChosenColumns('Products', DEFAULT_COLUMNS);
  const all = useEveryColumn().filter((column) => column !== false);
  return {
    all,
    shown: all.filter(({ id, fixed }) => fixed ?? chosen.includes(id)),
    chosen,
    choose,
  };
}

function textColumn(
  id: string,
  header: string,
  text: (product: Product) => string | undefined,
): ProductColumn {
  return { id, header, pixels: 96, grow: 0.6, cell: (product) => <Muted>{text(product)}</Muted> };
}

function numberColumn(id: string, header: string, cell: ProductColumn['cell']): ProductColumn {
  return { id, header, pixels: 76, align: 'end', cell };
}

function titleCell({ title, status, components }: Product): ReactNode {
  return (
    <>
      {title} {components.length > 0 && <Badge tone="special">Pack</Badge>}{' '}
      {status !== ProductStatus.Active && <ProductStatusBadge status={status} />}
    </>
  );
}

function listingsCell(product: Product): ReactNode {
  return (
    <>
      {hasError(product) && <Badge tone="danger">Error</Badge>}{' '}
      <Muted>{product.listings.length || '—'}</Muted>
    </>
  );
}

function customColumn(
  field: Config['custom_product_fields'][number],
  currency: string,
): ProductColumn {
  const { form_id, label, type } = field;
  const [id, header] = [CUSTOM + form_id, label || form_id];
  const valueOf = (product: Product): string | undefined =>
    fieldValue(product.custom_fields, form_id);
  if (type === 'checkbox')
    return textColumn(id, header, (product) => (valueOf(product) === '1' ? 'Yes' : ''));
  if (type !== 'number') return textColumn(id, header, valueOf);
  return numberColumn(id, header, (product) =>
    field.currency ? formatAmount(valueOf(product), currency) : valueOf(product),
  );
}

/** A false entry is a column that this user does not get. */
function useEveryColumn(): (ProductColumn | false)[] {
  const { can, config } = useApp();
  const [tags, vendors] = [useTags(), useVendors()];
  const edit = (
    permission: Permission,
    how: CellEdit | undefined,
  ): Pick<ProductColumn, 'edit'> => ({
    edit: can(permission) ? how : undefined,
  });
  const units = (
    id: 'on_hand' | 'reserved' | 'incoming' | 'threshold',
    header: string,
  ): ProductColumn => numberColumn(id, header, (product) => formatCount(product[id]));
  const money = (id: 'price' | 'cost', header: string): ProductColumn =>
    numberColumn(id, header, (product) => formatAmount(product[id], config.currency));
  const tagNames = (product: Product): string =>
    tags.flatMap(({ id, name }) => (product.tags.includes(id) ? name : [])).join(', ');

  return [
    {
      id: 'sku',
      header: 'SKU',
      fixed: true,
      pixels: 140,
      grow: 0.8,
      cell: (product) => (
        <ProductLink product={product} className={rowLink}>
          {product.sku}
        </ProductLink>
      ),
    },
    {
      id: 'title',
      header: 'Title',
      pixels: 200,
      grow: 2.4,
      cell: titleCell,
      ...edit('ProductEdit', CELL_EDITS.title),
    },
    textColumn('group', 'Group', ({ group }) => group?.title),
    textColumn('tags', 'Tags', tagNames),
    {
      ...textColumn('brand', 'Brand', ({ detail }) => detail.brand),
      ...edit('ProductEdit', CELL_EDITS.brand),
    },
    can('VendorView') &&
      textColumn(
        'vendor',
        'Vendor',
        ({ vendor_id }) => vendors.find(({ id }) => id === vendor_id)?.name,
      ),
    textColumn('barcodes', 'Barcodes', ({ detail }) => detail.barcodes?.join(', ')),
    config.location_display.primary && {
      ...textColumn('location', 'Location', ({ detail }) => detail.location),
      pixels: 84,
      grow: 0.3,
      ...edit('ProductEdit', CELL_EDITS.location),
    },
    ...config.custom_product_fields.map((field) => ({
      ...customColumn(field, config.currency),
      ...edit('ProductEdit', customEdit(field)),
    })),
    can('CostView') && { ...money('cost', 'Cost'), ...edit('CostEdit', CELL_EDITS.cost) },
    can('PriceView') && { ...money('price', 'Price'), ...edit('PriceEdit', CELL_EDITS.price) },
    can('CostView') &&
      can('PriceView') &&
      numberColumn('margin', 'Margin', ({ price, cost }) => (
        <MarginPercent price={price} cost={cost} />
      )),
    units('on_hand', 'On hand'),
    units('reserved', 'Reserved'),
    units('incoming', 'Incoming'),
    { ...units('threshold', 'Low at'), ...edit('ProductEdit', CELL_EDITS.threshold) },
    {
      ...numberColumn('quantity', 'Quantity', (product) => <Quantity product={product} />),
      pixels: 100,
      ...edit('QuantityEdit', CELL_EDITS.quantity),
    },
    { ...numberColumn('listings', 'Listings', listingsCell), pixels: 76 },
    numberColumn('updated_at', 'Changed', ({ updated_at }) => <Age of={updated_at} />),
  ];
}
