import { ChartNoAxesColumn, Gauge, ShoppingCart, Tags } from 'lucide-react';
import type { ReactNode } from 'react';
import { daysOf } from '../../../domain/days.ts';
import type { SalesReport } from '../../../domain/wire/report.ts';
import { FromServer } from '../../api/server-data.tsx';
import { useServerData } from '../../api/use-server-data.ts';
import { countOf, formatAmount, formatCount } from '../../format.ts';
import { TargetTiles } from '../../shell/target-tiles.tsx';
import { TARGETS } from '../../shell/targets.ts';
import { Card, EmptyState, Figures, Page, TwoLines } from '../../ui/layout.tsx';
import { Chart } from '../charts/chart.tsx';
import { PeriodPicker } from '../charts/period-picker.tsx';
import type { Series } from '../charts/plot-options.ts';
import { usePeriod } from '../charts/use-period.ts';
import {
  amountColumn,
  figureColumn,
  productColumn,
  ProductName,
  ReportList,
  type ReportColumn,
} from './report-list.tsx';
import styles from './reports.module.css';

type Channel = SalesReport['channels'][number];
type BestSeller = SalesReport['best_sellers'][number];

export function ReportsPage(): ReactNode {
  const period = usePeriod();
  const source = useServerData<SalesReport>(`/api/reports/sales?${period.query}`);
  const report = source.data;

  return (
    <Page
      title="Reports"
      actions={<PeriodPicker period={period} currencies={report?.currencies} />}
    >
      <TargetTiles
        tiles={[
          [TARGETS['reports.product-tags'], Tags, 'Sales, margin and stock by tag'],
          [TARGETS['reports.sales-velocity'], Gauge, 'How fast each product sells'],
          [TARGETS['reports.reorder'], ShoppingCart, 'What to order, and from whom'],
        ]}
      />
      <FromServer source={source}>
        {(sales) =>
          sales.channels.length > 0 ? (
            <Sales report={sales} />
          ) : (
            <Card>
              <EmptyState icon={ChartNoAxesColumn} title="No sales on these days">
                Choose other days, or import earlier sales in Metrics Import.
              </EmptyState>
            </Card>
          )
        }
      </FromServer>
    </Page>
  );
}

function Sales({ report }: { report: SalesReport }): ReactNode {
  const { total, currency, channels } = report;
  const hasRevenue = total.revenue !== undefined;
  const figures: [string, string][] = [
    ['Orders', formatCount(total.count)],
    ['Units', formatCount(total.units)],
  ];
  if (hasRevenue) figures.unshift(['Revenue', formatAmount(total.revenue, currency)]);
  if (Number(total.returned) > 0)
    figures.push(['Returns taken off', formatAmount(total.returned, currency)]);

  const seriesOf = ({ name, counts, revenues }: Channel): Series => ({
    label: name,
    values: revenues?.map(Number) ?? counts,
    text: (index) =>
      revenues ? formatAmount(revenues[index], currency) : formatCount(counts[index] ?? 0),
  });
  const soldColumns = <Row extends Channel | BestSeller>(): (ReportColumn<Row> | false)[] => [
    figureColumn('Units', ({ units }) => units),
    hasRevenue && amountColumn('Revenue', ({ revenue }) => revenue, currency),
  ];
  const soldText = ({ revenue, units }: Channel | BestSeller): ReactNode => (
    <strong>{hasRevenue ? formatAmount(revenue, currency) : formatCount(units)}</strong>
  );

  return (
    <>
      <Card title="Sales by channel">
        <Figures items={figures} />
        <Chart
          label="Sales by channel"
          days={daysOf(report)}
          axes={[hasRevenue ? 'Revenue' : 'Orders']}
          series={channels.map(seriesOf)}
        />
      </Card>
      <div className={styles.lists}>
        <section>
          <h2>Best sellers</h2>
          <ReportList
            label="Best sellers"
            rows={report.best_sellers}
            tall
            columns={[productColumn(), ...soldColumns()]}
            card={(row) => (
              <>
                <ProductName product={row} second={`${row.sku} · ${countOf(row.units, 'unit')}`} />
                {soldText(row)}
              </>
            )}
            empty={<EmptyState icon={Tags} title="None of these sales is linked to a product" />}
          />
        </section>
        <section>
          <h2>Channels</h2>
          <ReportList
            label="Channels"
            rows={channels}
            columns={[
              {
                id: 'name',
                header: 'Channel',
                fixed: true,
                width: 'minmax(110px, 2fr)',
                value: ({ name }) => name,
                cell: ({ name }) => name,
              },
              figureColumn<Channel>('Orders', ({ count }) => count),
              ...soldColumns(),
            ]}
            card={(row) => (
              <>
                <TwoLines second={countOf(row.count, 'order')}>{row.name}</TwoLines>
                {soldText(row)}
              </>
            )}
            empty={null}
          />
        </section>
      </div>
    </>
  );
}
