import type { ReactNode } from 'react';
import type { LineChart, OrderChart } from '../../../domain/wire/report.ts';
import { FromServer } from '../../api/server-data.tsx';
import { useLastAnswer, type LastAnswer } from '../../data/use-last-answer.ts';
import { formatAmount, formatCount, formatDays } from '../../format.ts';
import { Card, Inline, Muted } from '../../ui/layout.tsx';
import { Chart } from '../charts/chart.tsx';
import { PeriodPicker } from '../charts/period-picker.tsx';
import { HEIGHT, type Series } from '../charts/plot-options.ts';
import { usePeriod } from '../charts/use-period.ts';
import { ExportButton } from '../export/export-button.tsx';
import styles from './dashboard.module.css';
import { LastUpdated } from './last-updated.tsx';

const ORDERS = 'Order Count & Value';
const LINES = 'Order Line Count & Quantity Averages';
/** Kept while a chart loads, so that the cards under it do not jump. */
const ROOM = { minHeight: HEIGHT };

export function SalesCharts(): ReactNode {
  const period = usePeriod();
  const orders = useLastAnswer<OrderChart>(
    'order-chart',
    `/api/charts/order-count-value?${period.query}`,
  );
  const lines = useLastAnswer<LineChart>(
    'line-chart',
    `/api/charts/order-line-quantity?${period.query}`,
  );

  return (
    <>
      <div className={styles.heading}>
        <h2>Sales</h2>
        <Inline>
          {orders.data && lines.data && <ExportDays orders={orders.data} lines={lines.data} />}
          <PeriodPicker period={period} currencies={orders.data?.currencies} />
        </Inline>
      </div>
      <div className={styles.halves}>
        <Card title={ORDERS} actions={<Staleness source={orders} />}>
          <div style={ROOM}>
            <FromServer source={orders}>{(chart) => <OrderCounts {...chart} />}</FromServer>
          </div>
        </Card>
        <Card title={LINES} actions={<Staleness source={lines} />}>
          <div style={ROOM}>
            <FromServer source={lines}>{(chart) => <LineAverages {...chart} />}</FromServer>
          </div>
        </Card>
      </div>
    </>
  );
}

/** What is shown may then be older, and of other days than were chosen. */
function Staleness({ source }: { source: LastAnswer<{ data: { date: string }[] }> }): ReactNode {
  const [first, last] = [source.data?.data[0], source.data?.data.at(-1)];
  if (!source.failure || !first || !last) return null;
  return (
    <>
      <Muted>{formatDays({ start: first.date, end: last.date })} ·</Muted>
      <LastUpdated at={source.at} />
    </>
  );
}

function OrderCounts({ data, currency }: OrderChart): ReactNode {
  const counts: Series = {
    label: 'Orders',
    bars: true,
    values: data.map(({ count }) => count),
    text: (index) => formatCount(data[index]?.count ?? 0),
  };
  const values: Series = {
    label: 'Value',
    onRight: true,
    values: data.map(({ value }) => Number(value)),
    text: (index) => formatAmount(data[index]?.value, currency),
  };
  const hasValues = data[0]?.value !== undefined;
  return (
    <Chart
      label={ORDERS}
      days={data.map(({ date }) => date)}
      axes={hasValues ? ['Orders', 'Value'] : ['Orders']}
      series={hasValues ? [counts, values] : [counts]}
    />
  );
}

function LineAverages({ data }: LineChart): ReactNode {
  const seriesOf = (label: string, field: 'lines' | 'quantity'): Series => ({
    label,
    bars: field === 'lines',
    onRight: field === 'quantity',
    values: data.map((day) => day[field]),
    text: (index) => data[index]?.[field].toFixed(2) ?? '',
  });
  return (
    <Chart
      label={LINES}
      days={data.map(({ date }) => date)}
      axes={['Lines', 'Quantity']}
      series={[seriesOf('Lines', 'lines'), seriesOf('Quantity', 'quantity')]}
    />
  );
}

function ExportDays({ orders, lines }: { orders: OrderChart; lines: LineChart }): ReactNode {
  const averages = new Map(lines.data.map((day) => [day.date, [day.lines, day.quantity]]));
  const valueHeader = orders.data[0]?.value === undefined ? [] : [`Value (${orders.currency})`];
  return (
    <ExportButton
      fileName="sales-by-day.csv"
      rows={() => [
        ['Date', 'Orders', ...valueHeader, 'Lines an order', 'Units an order'],
        ...orders.data.map(({ date, count, value }) => [
          date,
          count,
          ...valueHeader.map(() => value),
          ...(averages.get(date) ?? []),
        ]),
      ]}
    />
  );
}
