import { Link } from '@tanstack/react-router';
import type { ReactNode } from 'react';
import type { Cell } from '../../../domain/files/csv.ts';
import { useApp } from '../../data/context.tsx';
import { formatAmount, formatCount } from '../../format.ts';
import { TwoLines } from '../../ui/layout.tsx';
import { RecordList, type RecordColumn } from '../../ui/record-list.tsx';
import { ExportButton } from '../export/export-button.tsx';

type Field<Row> = [header: string, cell: (row: Row) => Cell];

export interface ReportColumn<Row> extends RecordColumn<Row> {
  /** Its columns in an export, where they are not just its header and value. */
  exported?: Field<Row>[];
  /** Left out until it is chosen. */
  spare?: boolean;
}

interface Props<Row> {
  label: string;
  rows: readonly Row[];
  columns: (ReportColumn<Row> | false)[];
  card: (row: Row) => ReactNode;
  filters?: ReactNode;
  tall?: boolean;
  onSearch?: (search: string) => void;
  empty: ReactNode;
}

/** A report's rows, to search, sort and export. The export has them as shown, with every column. */
export function ReportList<Row>(props: Props<Row>): ReactNode {
  const columns = props.columns.filter((column) => column !== false);
  const fields = columns.flatMap(
    ({ exported, header, value }): Field<Row>[] => exported ?? [[header, value]],
  );
  return (
    <RecordList
      {...props}
      defaultColumns={columns.flatMap(({ id, spare }) => (spare ? [] : id))}
      actions={(rows) => (
        <ExportButton
          fileName={`${props.label.toLowerCase().replaceAll(' ', '-')}.csv`}
          rows={() => [
            fields.map(([header]) => header),
            ...rows.map((row) => fields.map(([, cell]) => cell(row))),
          ]}
        />
      )}
    />
  );
}

/** A figure, or an amount as decimal text. One that is missing shows as a dash and sorts first. */
export function figureColumn<Row>(
  header: string,
  figureOf: (row: Row) => number | string | null | undefined,
  show: (figure: number) => ReactNode = formatCount,
): ReportColumn<Row> {
  return {
    id: header,
    header,
    width: `minmax(${Math.max(64, 30 + 6 * header.length)}px, 1fr)`,
    align: 'end',
    value: (row) => Number(figureOf(row) ?? Number.MIN_SAFE_INTEGER),
    cell(row) {
      const figure = figureOf(row) ?? null;
      return figure === null ? '—' : show(Number(figure));
    },
    exported: [[header, figureOf]],
  };
}

export function amountColumn<Row>(
  header: string,
  amountOf: (row: Row) => string | undefined,
  currency: string,
): ReportColumn<Row> {
  return {
    ...figureColumn(header, amountOf),
    width: 'minmax(116px, 1.4fr)',
    cell: (row) => formatAmount(amountOf(row), currency),
    exported: [[`${header} (${currency})`, amountOf]],
  };
}

interface Named {
  product_id: number;
  sku: string;
  title: string;
}

export function ProductName({ product, second }: { product: Named; second?: string }): ReactNode {
  const { can } = useApp();
  return (
    <TwoLines second={second ?? product.sku}>
      {can('ProductView') ? (
        <Link to="/products/$product" params={{ product: String(product.product_id) }}>
          {product.title}
        </Link>
      ) : (
        product.title
      )}
    </TwoLines>
  );
}

export function productColumn<Row extends Named>(): ReportColumn<Row> {
  return {
    id: 'product',
    header: 'Product',
    fixed: true,
    width: 'minmax(150px, 4.5fr)',
    value: ({ title, sku }) => `${title} ${sku}`,
    cell: (row) => <ProductName product={row} />,
    exported: [
      ['SKU', ({ sku }) => sku],
      ['Title', ({ title }) => title],
    ],
  };
}
