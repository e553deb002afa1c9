import { useNavigate } from '@tanstack/react-router';
import { memo, type ReactNode } from 'react';
import type { Product } from '../../../domain/wire/product.ts';
import { isSortField, viewKey } from '../../../workers/catalogue/view.ts';
import { useApp } from '../../data/context.tsx';
import type { CatalogueRows } from '../../data/use-catalogue.ts';
import { DataList, rowLink, type Column } from '../../ui/data-list.tsx';
import { Checkbox } from '../../ui/fields.tsx';
import { TwoLines } from '../../ui/layout.tsx';
import { TOUCH, useMedia } from '../../ui/use-media.ts';
import { ProductLink, Quantity } from '../products/parts.tsx';
import { useProductColumns, type ProductColumn } from './columns.tsx';
import { EditCell } from './edit-cell.tsx';
import { LIST_ROUTE } from './list-search.ts';
import styles from './product-list.module.css';
import type { RowSelection } from './use-row-selection.ts';

interface Props {
  page: CatalogueRows;
  editing: boolean;
  selection: RowSelection;
  onRangeChange: (start: number, end: number) => void;
}

/** Memoised, so that a keystroke draws the rows once, when its results come, and not before as well. */
export const Rows = memo(function Rows({
  page,
  editing,
  selection,
  onRangeChange,
}: Props): ReactNode {
  const navigate = useNavigate({ from: LIST_ROUTE });
  const showsLocation = useApp().config.location_display.primary;
  const { shown } = useProductColumns();
  const rowHeight = useMedia(TOUCH) ? 52 : 42;
  const { view, rows, start, total } = page;

  const checkbox = (product: Product): ReactNode => (
    <Checkbox
      aria-label={`Select ${product.sku}`}
      value={selection.ids.has(product.id)}
      onChange={(on) => void selection.set(view, product.id, on)}
    />
  );
  const allSelected = selection.ids.size >= total && rows.every(({ id }) => selection.ids.has(id));
  const checkboxes: Column<Product> = {
    id: 'select',
    width: '24px',
    interactive: true,
    header: (
      <Checkbox
        aria-label="Select all"
        value={allSelected}
        isIndeterminate={!allSelected && selection.ids.size > 0}
        onChange={(on) => (on ? void selection.addAll(view) : selection.clear())}
      />
    ),
    cell: checkbox,
  };

  const card = (product: Product): ReactNode => (
    <>
      {checkbox(product)}
      <div className={styles.cardText}>
        <TwoLines
          second={[product.sku, showsLocation && product.detail.location]
            .filter(Boolean)
            .join(' · ')}
        >
          <ProductLink product={product} className={rowLink} />
        </TwoLines>
      </div>
      <Quantity product={product} />
    </>
  );

  return (
    <DataList
      label="Products"
      columns={[checkboxes, ...shown.map((column) => listColumn(column, editing))]}
      card={card}
      heights={{ row: rowHeight, card: 64 }}
      count={total}
      rowAt={(index) => rows[index - start]}
      onRangeChange={onRangeChange}
      resetKey={viewKey(view)}
      sort={{ id: view.sort, descending: view.descending }}
      onSort={({ id, descending }) =>
        void navigate({
          search: (last) => ({
            ...last,
            sort: isSortField(id) ? id : undefined,
            desc: descending || undefined,
          }),
          replace: true,
        })
      }
    />
  );
});

function listColumn(column: ProductColumn, editing: boolean): Column<Product> {
  const { id, header, pixels, grow, align, cell, edit } = column;
  const width = grow ? `minmax(${pixels}px, ${grow}fr)` : `${pixels}px`;
  const common = { id, header, width, align, sortable: isSortField(id) };
  if (!editing || !edit) return { ...common, cell };
  return {
    ...common,
    cell: (product) =>
      edit.isFixed?.(product) ? (
        cell(product)
      ) : (
        <EditCell key={product.id} product={product} name={id} label={header} edit={edit} />
      ),
  };
}
