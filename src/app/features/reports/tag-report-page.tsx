import { Tags } from 'lucide-react';
import { useState, type ReactNode } from 'react';
import type { TagFigures, TagReport } from '../../../domain/wire/report.ts';
import { FromServer } from '../../api/server-data.tsx';
import { useServerData } from '../../api/use-server-data.ts';
import { countOf, formatAmount, formatCount } from '../../format.ts';
import { FilterChip } from '../../ui/filter-chip.tsx';
import { Card, EmptyState, Figures, Muted, Page, TwoLines } from '../../ui/layout.tsx';
import { PeriodPicker } from '../charts/period-picker.tsx';
import { usePeriod } from '../charts/use-period.ts';
import { amountColumn, figureColumn, ReportList, type ReportColumn } from './report-list.tsx';

type Row = TagFigures & { name: string; path: string; parent_id?: number | null };

const LEVELS = [['top', 'Top level only']] as const;

export function TagReportPage(): ReactNode {
  const period = usePeriod();
  const source = useServerData<TagReport>(`/api/reports/product-tags?${period.query}`);
  return (
    <Page
      title="Product Tag Report"
      subtitle="A tag includes the tags below it, and counts each product once."
      size="fill"
      actions={<PeriodPicker period={period} currencies={source.data?.currencies} />}
    >
      <FromServer source={source}>{(report) => <Report report={report} />}</FromServer>
    </Page>
  );
}

function Report({ report }: { report: TagReport }): ReactNode {
  const { tags, untagged, unlinked, total, currency } = report;
  const [level, setLevel] = useState<'top'>();
  const rows: Row[] = tags.filter(({ parent_id }) => !level || parent_id === null);
  if (tags.length > 0 && untagged.products > 0)
    rows.push({ ...untagged, name: 'No tag', path: 'No tag' });
  if (tags.length > 0 && unlinked.units !== 0)
    rows.push({ ...unlinked, name: 'No product', path: 'No product' });
  const amounts = {
    Revenue: total.revenue,
    Margin: total.margin,
    'Stock value': total.stock_value,
  };

  return (
    <>
      <Card>
        <Figures
          items={[
            ['Units', formatCount(total.units)],
            ...Object.entries(amounts).flatMap(([label, amount]): [string, string][] =>
              amount === undefined ? [] : [[label, formatAmount(amount, currency)]],
            ),
          ]}
        />
        {Boolean(total.uncosted_units) && (
          <Muted>
            The margin leaves out {countOf(total.uncosted_units ?? 0, 'unit')} without a cost.
          </Muted>
        )}
      </Card>
      <ReportList
        label="Product tags"
        rows={rows}
        columns={columnsFor(report)}
        filters={<FilterChip label="Level" value={level} options={LEVELS} onChange={setLevel} />}
        card={(row) => (
          <>
            <TwoLines
              second={`${countOf(row.units, 'unit')} sold · ${formatCount(row.on_hand)} on hand`}
            >
              {row.path}
            </TwoLines>
            {row.revenue !== undefined && <strong>{formatAmount(row.revenue, currency)}</strong>}
          </>
        )}
        empty={
          <EmptyState icon={Tags} title="There are no tags yet">
            Create them in Product Settings, and give them to products from the product list.
          </EmptyState>
        }
      />
    </>
  );
}

function columnsFor({ total, currency }: TagReport): (ReportColumn<Row> | false)[] {
  const amount = (
    header: string,
    field: 'revenue' | 'cost' | 'margin' | 'stock_value',
  ): ReportColumn<Row> | false =>
    total[field] !== undefined && amountColumn(header, (row) => row[field], currency);
  const cost = amount('Cost', 'cost');
  return [
    {
      id: 'tag',
      header: 'Tag',
      fixed: true,
      width: 'minmax(150px, 3fr)',
      value: ({ path }) => path,
      cell: ({ path, name }) => (
        <span>
          <Muted>{path.slice(0, -name.length)}</Muted>
          {name}
        </span>
      ),
    },
    { ...figureColumn('Products', ({ products }) => products), wide: true },
    figureColumn('Units', ({ units }) => units),
    amount('Revenue', 'revenue'),
    cost && { ...cost, spare: true },
    amount('Margin', 'margin'),
    cost &&
      figureColumn(
        'Margin %',
        (row) => row.margin_percent,
        (percent) => `${percent.toFixed(1)}%`,
      ),
    { ...figureColumn('On hand', ({ on_hand }) => on_hand), wide: true },
    amount('Stock value', 'stock_value'),
  ];
}
