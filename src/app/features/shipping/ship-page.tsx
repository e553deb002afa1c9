import { Link, useSearch } from '@tanstack/react-router';
import { ChevronLeft, PackageCheck } from 'lucide-react';
import { useEffect, useMemo, useState, type ReactNode } from 'react';
import { useSnapshot } from 'valtio';
import { SHIPPABLE_STATUSES } from '../../../domain/orders/status.ts';
import { inWorkOrder } from '../../../domain/orders/urgency.ts';
import { MAX_BATCH } from '../../../domain/shipping/limits.ts';
import { labelObstacle } from '../../../domain/shipping/obstacle.ts';
import type { Order } from '../../../domain/wire/order.ts';
import type { DeviceDb } from '../../../offline/device-db.ts';
import { readOrders, readOrdersIn } from '../../../offline/mirror.ts';
import { useApp, useMirror } from '../../data/context.tsx';
import { NotDownloaded } from '../../shell/dead-ends.tsx';
import { isFor, TARGETS } from '../../shell/targets.ts';
import { connection } from '../../state/connection.ts';
import { Badge } from '../../ui/badge.tsx';
import { Banner } from '../../ui/banner.tsx';
import { LinkButton } from '../../ui/button.tsx';
import { EmptyState, Page } from '../../ui/layout.tsx';
import { OrderBadges } from '../orders/parts.tsx';
import { orderLabel } from '../orders/use-move-orders.ts';
import { idsIn, type OrdersParam } from '../packing/chosen-orders.ts';
import { formatPostage, useBalance, usePostage } from '../postage/use-postage.ts';
import { BatchDesk } from './batch-desk.tsx';
import { OrderDesk } from './order-desk.tsx';

async function idsToShip(db: DeviceDb): Promise<number[]> {
  const orders = (await readOrdersIn(db, SHIPPABLE_STATUSES)).filter(
    (order) => !labelObstacle(order),
  );
  return inWorkOrder(orders, new Date().toISOString()).map(({ id }) => id);
}

/** The chosen orders, or else those waiting as the screen opened. A batch never grows under its total. */
function useOrdersToShip(chosen: OrdersParam): Order[] | undefined {
  const { downloaded } = useApp();
  const query = useMemo(() => {
    let ids = idsIn(chosen);
    return async (db: DeviceDb) => {
      if (!downloaded) return undefined;
      ids ??= await idsToShip(db);
      return readOrders(db, ids.slice(0, MAX_BATCH));
    };
  }, [chosen, downloaded]);
  return useMirror(query, [query]);
}

export function ShipPage(): ReactNode {
  const { downloaded, config } = useApp();
  const search = useSearch({ from: '/app/orders/shipping' });
  const orders = useOrdersToShip(search.order ?? search.orders);
  const order = orders?.find(({ id }) => id === search.order);
  const revision = Math.max(0, ...(orders ?? []).map(({ version }) => version));
  const { data: postage, failure } = usePostage();
  const isOffline = useSnapshot(connection).status === 'offline';
  const isConnected = config.enable_stamps && postage?.account?.awaitsSignIn === false;
  const presets = isConnected ? postage.presets : undefined;

  const back = search.order !== undefined && (
    <Link to="/orders/shipping" search={{ orders: search.orders }}>
      <ChevronLeft />
      Ship Orders
    </Link>
  );
  const status = (
    <>
      {order && <OrderBadges order={order} />}
      {postage?.account?.isSample && <Badge tone="warning">Labels are samples</Badge>}
    </>
  );

  return (
    <Page
      title={order ? `Ship ${orderLabel(order)}` : 'Ship Orders'}
      back={back}
      status={status}
      subtitle={isConnected && <Balance revision={revision} />}
    >
      {isOffline && (
        <Banner tone="warning" title="Labels cannot be bought offline">
          Postage is paid through the server. You can still open an order and type its tracking
          number.
        </Banner>
      )}
      {failure && !isOffline && <Banner tone="warning">{failure.message}</Banner>}
      {postage && !isConnected && <NoPostage />}
      {!downloaded && <NotDownloaded what="Orders" />}
      {orders?.length === 0 && (
        <EmptyState icon={PackageCheck} title="Nothing to ship">
          Orders that are Ready or Packed get their labels here.
        </EmptyState>
      )}
      {order && <OrderDesk key={order.id} order={order} presets={presets} />}
      {search.order === undefined && orders && orders.length > 0 && (
        <BatchDesk orders={orders} chosen={search.orders} presets={presets} revision={revision} />
      )}
    </Page>
  );
}

/** A batch changes orders many times a second, and each look at the balance is a call to the provider. */
const BALANCE_SETTLES_MS = 1000;

function Balance({ revision }: { revision: number }): ReactNode {
  const [settled, setSettled] = useState(revision);
  useEffect(() => {
    const timer = setTimeout(() => setSettled(revision), BALANCE_SETTLES_MS);
    return () => clearTimeout(timer);
  }, [revision]);
  const { data, failure } = useBalance(settled);
  return data || !failure ? `Postage balance ${formatPostage(data?.balance)}` : failure.message;
}

function NoPostage(): ReactNode {
  const target = TARGETS['account.postage'];
  const action = isFor(target, useApp()) && (
    <LinkButton to="/account/shipping/stamps">Open Postage</LinkButton>
  );
  return (
    <Banner tone="info" title="No postage account is in use" action={action}>
      Labels are paid from a Stamps.com or ShipEngine account.
    </Banner>
  );
}
