import { lazy, Suspense, type ReactNode } from 'react';
import { useApp } from '../../data/context.tsx';
import { useCatalogueSummary } from '../../data/use-catalogue.ts';
import { useConnectedChannels } from '../../data/use-connected-channels.ts';
import { NotDownloaded } from '../../shell/dead-ends.tsx';
import { Banner } from '../../ui/banner.tsx';
import { Card, Page } from '../../ui/layout.tsx';
import { ChannelList } from '../channels/channel-list.tsx';
import { ChannelShares, StatusTiles } from '../products/product-counts.tsx';
import { ChannelAlerts } from './channel-alerts.tsx';
import styles from './dashboard.module.css';
import { DevelopmentControls } from './development-controls.tsx';
import { GettingStarted } from './getting-started.tsx';
import { OrdersWidget } from './orders-widget.tsx';

const SalesCharts = lazy(async () => ({
  default: (await import('./sales-charts.tsx')).SalesCharts,
}));

export function DashboardPage(): ReactNode {
  const { user, account, downloaded } = useApp();
  return (
    <Page title={`Welcome, ${user.first_name || user.username}`} subtitle={account.name}>
      {account.demo && (
        <Banner tone="info" title="This is the demo shop">
          Its products and buyers are invented, and its simulated channels make a sale about once a
          minute. Change whatever you like: it starts afresh with the server.
        </Banner>
      )}
      {downloaded ? <Widgets /> : <NotDownloaded what="Your shop is" />}
      <DevelopmentControls />
    </Page>
  );
}

function Widgets(): ReactNode {
  const { can } = useApp();
  const products = useCatalogueSummary('overview');
  const isConnected = useConnectedChannels().length > 0;

  return (
    <>
      {can('ChannelConfig') && <ChannelAlerts />}
      {products && <GettingStarted hasProducts={products.total > 0} />}
      <div className={styles.halves}>
        {can('OrderView') && <OrdersWidget />}
        {can('ProductView') && (
          <Card title="Products">
            <div className={styles.quarters}>
              <StatusTiles overview={products} />
            </div>
          </Card>
        )}
      </div>
      {can('ChartView') && (
        <Suspense fallback={<span aria-busy />}>
          <SalesCharts />
        </Suspense>
      )}
      {isConnected && (
        <div className={styles.halves}>
          {can('ProductView') && products && <ChannelShares overview={products} />}
          {can('ChannelConfig', 'ChannelCreate') && (
            <Card title="Channels" flush>
              <ChannelList />
            </Card>
          )}
        </div>
      )}
    </>
  );
}
