import { Link, useNavigate, useParams, useSearch } from '@tanstack/react-router';
import { FileUp, SearchX, Tag } from 'lucide-react';
import { memo, useCallback, useEffect, useState, type ReactNode } from 'react';
import { VisuallyHidden } from 'react-aria-components';
import { ProductStatus, productStatusFromWord } from '../../../domain/product-status.ts';
import type { Product } from '../../../domain/wire/product.ts';
import { viewKey, type CatalogueView, type SortField } from '../../../workers/catalogue/view.ts';
import { useApp } from '../../data/context.tsx';
import { useCatalogue, type CatalogueRows } from '../../data/use-catalogue.ts';
import { countOf, formatAmount } from '../../format.ts';
import { NotDownloaded, NotFound } from '../../shell/dead-ends.tsx';
import { Badge } from '../../ui/badge.tsx';
import { LinkButton } from '../../ui/button.tsx';
import { DataList, rowLink, type Column } from '../../ui/data-list.tsx';
import { SearchField } from '../../ui/fields.tsx';
import { EmptyState, Muted, Page, TwoLines } from '../../ui/layout.tsx';
import { ListFrame, ViewTab } from '../../ui/list-frame.tsx';
import { TOUCH, useMedia } from '../../ui/use-media.ts';
import { ProductStatusBadge, Quantity } from './product-parts.tsx';

const ROUTE = '/products/list/{-$status}';
/** Rows are fetched in blocks around what is visible, so that scrolling seldom has to wait. */
const BLOCK = 40;
const URL_DELAY_MS = 250;

const TABS = [
  { word: undefined, label: 'All', status: undefined },
  { word: 'active', label: 'Active', status: ProductStatus.Active },
  { word: 'unlisted', label: 'Unlisted', status: ProductStatus.Unlisted },
  { word: 'archive', label: 'Archived', status: ProductStatus.Archived },
];

export function ProductListPage(): ReactNode {
  const word = useParams({ from: `/app${ROUTE}` }).status;
  const status = word === undefined ? undefined : productStatusFromWord(word);
  return word !== undefined && status === undefined ? (
    <NotFound />
  ) : (
    <ProductList status={status} />
  );
}

/** What is typed searches at once. The address follows a moment later, so that Back restores it. */
function useSearchText(): [string, (text: string) => void] {
  const { q = '' } = useSearch({ from: `/app${ROUTE}` });
  const navigate = useNavigate({ from: ROUTE });
  const [typed, setTyped] = useState<string>();

  useEffect(() => {
    if (typed === undefined) return;
    const timer = setTimeout(() => {
      const saved = navigate({
        search: (last) => ({ ...last, q: typed || undefined }),
        replace: true,
        resetScroll: false,
      });
      void saved.then(() => setTyped((latest) => (latest === typed ? undefined : latest)));
    }, URL_DELAY_MS);
    return () => clearTimeout(timer);
  }, [typed, navigate]);

  return [typed ?? q, setTyped];
}

function ProductList({ status }: { status: ProductStatus | undefined }): ReactNode {
  const { downloaded, can } = useApp();
  const { sort = 'sku', desc = false } = useSearch({ from: `/app${ROUTE}` });
  const [search, setSearch] = useSearchText();
  const view: CatalogueView = { search, status, sort, descending: desc };

  const [blocks, setBlocks] = useState({ first: 0, last: 1 });
  const onRangeChange = useCallback((start: number, end: number) => {
    const [first, last] = [Math.max(0, Math.floor(start / BLOCK) - 1), Math.ceil(end / BLOCK)];
    setBlocks((current) =>
      current.first === first && current.last === last ? current : { first, last },
    );
  }, []);
  const page = useCatalogue(view, blocks.first * BLOCK, (blocks.last + 1) * BLOCK);
  const counts = page?.counts;
  const views = TABS.map((tab) => (
    <ViewTab
      key={tab.label}
      to={ROUTE}
      params={{ status: tab.word }}
      search={(last) => last}
      current={tab.status === status}
      count={
        counts &&
        (tab.status
          ? counts[tab.status]
          : Object.values(counts).reduce((sum, count) => sum + count))
      }
    >
      {tab.label}
    </ViewTab>
  ));
  const actions = (
    <>
      {can('ProductEdit') && (
        <LinkButton to="/products/csv-update" icon={FileUp}>
          Import
        </LinkButton>
      )}
      {can('ProductCreate') && (
        <LinkButton
          variant="primary"
          to="/products/create/{-$product}"
          params={{ product: undefined }}
        >
          New product
        </LinkButton>
      )}
    </>
  );

  return (
    <Page title="Products" size="fill" actions={actions}>
      <ListFrame
        views={views}
        tools={
          <SearchField
            label="SKU, title, location or barcode"
            value={search}
            onChange={setSearch}
          />
        }
      >
        {!downloaded && <NotDownloaded what="Products" />}
        {page && (
          <VisuallyHidden role="status" data-results-for={page.search}>
            {countOf(page.total, 'product')}
          </VisuallyHidden>
        )}
        {page?.total === 0 && <NoProducts filtered={search !== '' || status !== undefined} />}
        {page && page.total > 0 && (
          <Rows
            page={page}
            status={status}
            sort={sort}
            descending={desc}
            onRangeChange={onRangeChange}
          />
        )}
      </ListFrame>
    </Page>
  );
}

interface RowsProps extends Omit<CatalogueView, 'search'> {
  page: CatalogueRows;
  onRangeChange: (start: number, end: number) => void;
}

/** Memoised, so that a keystroke draws the rows once, when its results come, and not before as well. */
const Rows = memo(function Rows({ page, onRangeChange, ...view }: RowsProps): ReactNode {
  const navigate = useNavigate({ from: ROUTE });
  const columns = useColumns();
  const rowHeight = useMedia(TOUCH) ? 52 : 42;
  return (
    <DataList
      label="Products"
      columns={columns}
      card={(product) => <ProductCard product={product} />}
      heights={{ row: rowHeight, card: 64 }}
      count={page.total}
      rowAt={(index) => page.rows[index - page.start]}
      onRangeChange={onRangeChange}
      resetKey={viewKey({ ...view, search: page.search })}
      sort={{ id: view.sort, descending: view.descending }}
      onSort={({ id, descending }) =>
        void navigate({
          search: (last) => ({ ...last, sort: id as SortField, desc: descending || undefined }),
          replace: true,
        })
      }
    />
  );
});

function ProductLink({ product, children }: { product: Product; children: string }): ReactNode {
  return (
    <Link className={rowLink} to="/products/$product" params={{ product: String(product.id) }}>
      {children}
    </Link>
  );
}

function ProductCard({ product }: { product: Product }): ReactNode {
  const location = useApp().config.location_display.primary && product.detail.location;
  return (
    <>
      <TwoLines second={[product.sku, location].filter(Boolean).join(' · ')}>
        <ProductLink product={product}>{product.title}</ProductLink>
      </TwoLines>
      <Quantity product={product} />
    </>
  );
}

function useColumns(): (Column<Product> | false)[] {
  const { can, config } = useApp();
  return [
    {
      id: 'sku',
      header: 'SKU',
      width: 'minmax(130px, 1fr)',
      sortable: true,
      cell: (product) => <ProductLink product={product}>{product.sku}</ProductLink>,
    },
    {
      id: 'title',
      header: 'Title',
      width: 'minmax(0, 2.2fr)',
      sortable: true,
      cell: ({ title, status, components }) => (
        <>
          {title} {components.length > 0 && <Badge tone="special">Pack</Badge>}{' '}
          {status !== ProductStatus.Active && <ProductStatusBadge status={status} />}
        </>
      ),
    },
    config.location_display.primary && {
      id: 'location',
      header: 'Location',
      width: '84px',
      sortable: true,
      cell: ({ detail }) => <Muted>{detail.location}</Muted>,
    },
    can('PriceView') && {
      id: 'price',
      header: 'Price',
      width: '90px',
      align: 'end',
      sortable: true,
      wide: true,
      cell: ({ price }) => formatAmount(price, config.currency),
    },
    {
      id: 'quantity',
      header: 'Quantity',
      width: '116px',
      align: 'end',
      sortable: true,
      cell: (product) => <Quantity product={product} />,
    },
    {
      id: 'listings',
      header: 'Listings',
      width: '84px',
      align: 'end',
      sortable: true,
      cell: ({ listings, cost_error, price_error }) => (
        <>
          {Boolean(
            cost_error ?? price_error ?? listings.find((each) => each.error ?? each.price_error),
          ) && <Badge tone="danger">Error</Badge>}{' '}
          <Muted>{listings.length || '—'}</Muted>
        </>
      ),
    },
  ];
}

function NoProducts({ filtered }: { filtered: boolean }): ReactNode {
  if (filtered)
    return (
      <EmptyState icon={SearchX} title="No product matches">
        Try fewer words, or another tab.
      </EmptyState>
    );
  return (
    <EmptyState icon={Tag} title="No products yet">
      Import a Shopify export or a plain sheet, and your catalogue appears here.
    </EmptyState>
  );
}
