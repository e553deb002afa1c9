import { RefreshCw } from 'lucide-react';
import type { ReactNode } from 'react';
import type { OrderMetrics } from '../../../domain/wire/order.ts';
import { useApp } from '../../data/context.tsx';
import { useLastAnswer } from '../../data/use-last-answer.ts';
import { useOrderCounts } from '../../data/use-order-counts.ts';
import { formatAmount, formatCount } from '../../format.ts';
import { Button } from '../../ui/button.tsx';
import { CountTile, CountTiles } from '../../ui/count-tiles.tsx';
import { Card } from '../../ui/layout.tsx';
import { SimpleTable } from '../../ui/simple-table.tsx';
import styles from './dashboard.module.css';
import { LastUpdated } from './last-updated.tsx';

const WINDOWS = [
  { name: 'Last 24 Hours', key: 'P1Dx0' },
  { name: 'Last 30 Days', key: 'P30Dx0' },
] as const;

export function OrdersWidget(): ReactNode {
  const { can, config } = useApp();
  const counts = useOrderCounts();
  const source = useLastAnswer<{ metrics: OrderMetrics }>('orders', '/api/metrics/orders');
  const metrics = source.data?.metrics;

  function valueOf({
    value,
    other_currencies = [],
  }: Partial<OrderMetrics['ready']> = {}): ReactNode {
    return [{ currency: config.currency, value }, ...other_currencies].map((each) => (
      <div key={each.currency}>{formatAmount(each.value, each.currency)}</div>
    ));
  }

  const actions = (
    <>
      <LastUpdated at={source.at} />
      <Button variant="quiet" icon={RefreshCw} aria-label="Refresh" onPress={source.reload} />
    </>
  );
  return (
    <Card title="Orders" actions={actions} flush>
      <div className={styles.tiles}>
        <CountTiles>
          <CountTile count={counts?.ready} to="/orders/ready">
            Ready to ship
          </CountTile>
          <CountTile count={counts?.pending} to="/orders/pending">
            Pending
          </CountTile>
        </CountTiles>
      </div>
      <SimpleTable
        label="Recent orders"
        rows={WINDOWS}
        keyOf={({ key }) => key}
        columns={[
          { header: 'Placed', cell: ({ name }) => name },
          {
            header: 'Orders',
            numeric: true,
            cell: ({ key }) => (metrics ? formatCount(metrics[key].count) : '—'),
          },
          can('SummaryValue') && {
            header: 'Value',
            numeric: true,
            cell: ({ key }) => valueOf(metrics?.[key]),
          },
        ]}
      />
    </Card>
  );
}
