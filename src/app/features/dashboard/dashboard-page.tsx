import { Link } from '@tanstack/react-router';
import type { ReactNode } from 'react';
import { OrderStatus, SHIPPABLE_STATUSES } from '../../../domain/orders/status.ts';
import { ProductStatus } from '../../../domain/product-status.ts';
import { readOrdersIn } from '../../../offline/mirror.ts';
import { DEFAULT_VIEW } from '../../../workers/catalogue/view.ts';
import { useApp, useMirror } from '../../data/context.tsx';
import { useCatalogue } from '../../data/use-catalogue.ts';
import { useOrderCounts } from '../../data/use-order-counts.ts';
import { NotDownloaded } from '../../shell/dead-ends.tsx';
import { Age } from '../../ui/age.tsx';
import { Banner } from '../../ui/banner.tsx';
import { LinkButton } from '../../ui/button.tsx';
import { CountTile, CountTiles } from '../../ui/count-tiles.tsx';
import { Card, Columns, Page, TwoLines } from '../../ui/layout.tsx';
import { SimpleTable } from '../../ui/simple-table.tsx';
import { ChannelList } from '../channels/channel-list.tsx';
import { itemsSummary, OrderBadges } from '../orders/order-parts.tsx';
import { DevelopmentControls } from './development-controls.tsx';
import { GettingStarted } from './getting-started.tsx';

const NEXT_ORDERS = 6;

export function DashboardPage(): ReactNode {
  const { user, account, downloaded } = useApp();
  return (
    <Page title={`Welcome, ${user.first_name || user.username}`} subtitle={account.name}>
      {account.demo && (
        <Banner tone="info" title="This is the demo shop">
          Its products and buyers are invented, and its storefronts make a sale about once a minute.
          Change whatever you like: it starts afresh with the server.
        </Banner>
      )}
      {downloaded ? <Overview /> : <NotDownloaded what="Your shop is" />}
      <DevelopmentControls />
    </Page>
  );
}

function Overview(): ReactNode {
  const { can, channels } = useApp();
  const orders = useOrderCounts();
  const products = useCatalogue(DEFAULT_VIEW, 0, 0);
  const connected = [...channels.values()].some((channel) => !channel.hidden);

  return (
    <>
      {products && <GettingStarted hasProducts={products.total > 0} />}
      <CountTiles>
        {can('OrderView') && (
          <>
            <CountTile count={orders?.ready} to="/orders/ready">
              Ready to ship
            </CountTile>
            <CountTile count={orders?.pending} to="/orders/pending">
              Pending
            </CountTile>
          </>
        )}
        {can('ProductView') && (
          <>
            <CountTile
              count={products?.counts?.[ProductStatus.Active]}
              to="/products/list/{-$status}"
              params={{ status: 'active' }}
            >
              Active products
            </CountTile>
            <CountTile
              count={products?.counts?.[ProductStatus.Unlisted]}
              to="/products/list/{-$status}"
              params={{ status: 'unlisted' }}
            >
              Unlisted products
            </CountTile>
          </>
        )}
      </CountTiles>
      {connected && (
        <Columns
          aside={
            can('ChannelConfig', 'ChannelCreate') && (
              <Card title="Channels" flush>
                <ChannelList />
              </Card>
            )
          }
        >
          {can('OrderView') && <NextToPack />}
        </Columns>
      )}
    </>
  );
}

function NextToPack(): ReactNode {
  const ready = useMirror((db) => readOrdersIn(db, SHIPPABLE_STATUSES), [])?.filter(
    ({ status }) => status === OrderStatus.Ready,
  );
  if (!ready) return null;
  if (ready.length === 0) return <Card title="Next to pack">Nothing is waiting to be packed.</Card>;

  return (
    <Card
      title="Next to pack"
      flush
      actions={<LinkButton to="/orders/ready">Start packing</LinkButton>}
    >
      <SimpleTable
        label="Oldest ready orders"
        rows={ready
          .toSorted((a, b) => a.created_at.localeCompare(b.created_at))
          .slice(0, NEXT_ORDERS)}
        keyOf={(order) => order.id}
        columns={[
          {
            header: 'Order',
            cell: (order) => (
              <TwoLines second={itemsSummary(order)}>
                <Link to="/orders/$id" params={{ id: String(order.id) }}>
                  <strong>{order.number}</strong>
                </Link>
              </TwoLines>
            ),
          },
          { header: 'Status', optional: true, cell: (order) => <OrderBadges order={order} /> },
          { header: 'Placed', numeric: true, cell: (order) => <Age of={order.created_at} /> },
        ]}
      />
    </Card>
  );
}
