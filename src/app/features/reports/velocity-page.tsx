import { Gauge } from 'lucide-react';
import { useState, type ReactNode } from 'react';
import type { VelocityReport } from '../../../domain/wire/report.ts';
import { FromServer } from '../../api/server-data.tsx';
import { useServerData } from '../../api/use-server-data.ts';
import { countOf, formatDelta } from '../../format.ts';
import { Badge } from '../../ui/badge.tsx';
import { FilterChip } from '../../ui/filter-chip.tsx';
import { EmptyState, Page } from '../../ui/layout.tsx';
import { PeriodPicker } from '../charts/period-picker.tsx';
import { usePeriod } from '../charts/use-period.ts';
import {
  figureColumn,
  productColumn,
  ProductName,
  ReportList,
  type ReportColumn,
} from './report-list.tsx';

type Row = VelocityReport['products'][number];

const COVERS = [7, 30, 90].map((days) => [days, `Under ${days} days`] as const);
const TRENDS = [
  [1, 'Rising'],
  [-1, 'Falling'],
] as const;
const LOW_COVER_DAYS = 14;

const pace = (perDay: number): string => perDay.toFixed(2);

function cover(days: number): ReactNode {
  if (days === 0) return <Badge tone="danger">None</Badge>;
  const text = countOf(days, 'day');
  return days < LOW_COVER_DAYS ? <Badge tone="warning">{text}</Badge> : text;
}

const COLUMNS: ReportColumn<Row>[] = [
  productColumn(),
  figureColumn('Sold', ({ units }) => units),
  { ...figureColumn('Days in stock', (row) => row.days_in_stock), wide: true },
  figureColumn('Units a day', (row) => row.per_day, pace),
  { ...figureColumn('Period before', (row) => row.per_day_before, pace), spare: true },
  figureColumn(
    'Trend %',
    (row) => row.trend_percent,
    (percent) => `${formatDelta(percent)}%`,
  ),
  figureColumn('Available', ({ quantity }) => quantity),
  { ...figureColumn('Incoming', ({ incoming }) => incoming), wide: true },
  figureColumn('Days of cover', (row) => row.days_of_cover, cover),
];

export function VelocityPage(): ReactNode {
  const period = usePeriod();
  const source = useServerData<VelocityReport>(`/api/reports/velocity?${period.query}`);
  const [under, setUnder] = useState<number>();
  const [trend, setTrend] = useState<1 | -1>();
  const isWanted = ({ days_of_cover, trend_percent }: Row): boolean =>
    (under === undefined || (days_of_cover ?? Infinity) < under) &&
    (trend === undefined || Math.sign(trend_percent ?? 0) === trend);
  const filters = (
    <>
      <FilterChip label="Cover" value={under} options={COVERS} onChange={setUnder} />
      <FilterChip label="Trend" value={trend} options={TRENDS} onChange={setTrend} />
    </>
  );

  return (
    <Page
      title="Sales Velocity Report"
      subtitle="Counted over the days in stock. The trend compares with as many days before."
      size="fill"
      actions={<PeriodPicker period={period} />}
    >
      <FromServer source={source}>
        {({ products }) => (
          <ReportList
            label="Sales velocity"
            rows={products.filter(isWanted)}
            tall
            columns={COLUMNS}
            filters={filters}
            card={(row) => (
              <>
                <ProductName product={row} second={`${row.sku} · ${pace(row.per_day)} a day`} />
                {row.days_of_cover !== null && <span>{cover(row.days_of_cover)}</span>}
              </>
            )}
            empty={
              <EmptyState
                icon={Gauge}
                title={products[0] ? 'Nothing matches' : 'No product sold on these days'}
              >
                Choose other days or filters.
              </EmptyState>
            }
          />
        )}
      </FromServer>
    </Page>
  );
}
