import { useParams } from '@tanstack/react-router';
import { FileUp, SearchX, Tag } from 'lucide-react';
import { useCallback, useMemo, useState, type ReactNode } from 'react';
import { VisuallyHidden } from 'react-aria-components';
import { productStatusFromWord, type ProductStatus } from '../../../domain/products/status.ts';
import { newUuid } from '../../../offline/uuid.ts';
import { useApp } from '../../data/context.tsx';
import { useCatalogue } from '../../data/use-catalogue.ts';
import { countOf } from '../../format.ts';
import { NotDownloaded, NotFound } from '../../shell/dead-ends.tsx';
import { LinkButton } from '../../ui/button.tsx';
import { SearchField } from '../../ui/fields.tsx';
import { EmptyState, Page } from '../../ui/layout.tsx';
import { ListFrame } from '../../ui/list-frame.tsx';
import { PHONE, useMedia } from '../../ui/use-media.ts';
import { ExportProducts } from '../export/export-products.tsx';
import { NewProductButton } from '../products/parts.tsx';
import { BulkBar } from './bulk-bar.tsx';
import { FilterBar } from './filter-bar.tsx';
import { hasFilters, LIST_ROUTE } from './list-search.ts';
import { Rows } from './rows.tsx';
import { useListSearch, useListView } from './use-list-view.ts';
import { useRowSelection } from './use-row-selection.ts';
import { ViewTabs } from './view-tabs.tsx';

/** Rows are fetched in blocks around what is visible, so that scrolling seldom has to wait. */
const BLOCK = 40;

export function ProductListPage(): ReactNode {
  const word = useParams({ from: `/app${LIST_ROUTE}` }).status;
  const status = word === undefined ? undefined : productStatusFromWord(word);
  return word !== undefined && status === undefined ? (
    <NotFound />
  ) : (
    <ProductList status={status} />
  );
}

function ProductList({ status }: { status: ProductStatus | undefined }): ReactNode {
  const { downloaded, can } = useApp();
  const [asked, setSearch] = useListView(status);
  const [filters] = useListSearch();
  const selection = useRowSelection();
  const [wantsEditing, setEditing] = useState(false);
  const editing = !useMedia(PHONE) && wantsEditing;
  // No change may sort a row away, or filter it out, while the person works on the list.
  const isHeld = editing || selection.ids.size > 0;
  const steady = useMemo(() => (isHeld ? newUuid() : undefined), [isHeld]);
  const view = { ...asked, steady };

  const [blocks, setBlocks] = useState({ first: 0, last: 1 });
  const onRangeChange = useCallback((start: number, end: number) => {
    const [first, last] = [Math.max(0, Math.floor(start / BLOCK) - 1), Math.ceil(end / BLOCK)];
    setBlocks((current) =>
      current.first === first && current.last === last ? current : { first, last },
    );
  }, []);
  const page = useCatalogue(view, blocks.first * BLOCK, (blocks.last + 1) * BLOCK);

  const actions = (
    <>
      {can('ProductEdit') && (
        <LinkButton to="/products/csv-update" icon={FileUp} compact>
          Import
        </LinkButton>
      )}
      {downloaded && <ExportProducts view={view} />}
      <NewProductButton />
    </>
  );

  return (
    <Page title="Products" size="fill" actions={actions}>
      <ListFrame
        views={<ViewTabs status={status} counts={page?.counts} />}
        tools={
          <SearchField
            label="SKU, title, location or barcode"
            value={view.search}
            onChange={setSearch}
          />
        }
      >
        {selection.ids.size > 0 ? (
          <BulkBar selection={selection} view={view} total={page?.total ?? 0} />
        ) : (
          <FilterBar editing={editing} onEditingChange={setEditing} />
        )}
        {!downloaded && <NotDownloaded what="Products" />}
        {page && (
          <VisuallyHidden role="status" data-results-for={page.view.search}>
            {countOf(page.total, 'product')}
          </VisuallyHidden>
        )}
        {page?.total === 0 && (
          <NoProducts
            filtered={view.search !== '' || status !== undefined || hasFilters(filters)}
          />
        )}
        {page && page.total > 0 && (
          <Rows page={page} editing={editing} selection={selection} onRangeChange={onRangeChange} />
        )}
      </ListFrame>
    </Page>
  );
}

function NoProducts({ filtered }: { filtered: boolean }): ReactNode {
  if (filtered)
    return (
      <EmptyState icon={SearchX} title="No product matches">
        Try fewer words or filters, or another tab.
      </EmptyState>
    );
  return (
    <EmptyState icon={Tag} title="No products yet">
      Import your shop&apos;s export or a plain sheet, and your catalogue appears here.
    </EmptyState>
  );
}
