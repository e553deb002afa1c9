import { Link } from '@tanstack/react-router';
import type { ReactNode } from 'react';
import { sumOf } from '../../../domain/collections.ts';
import type { Order } from '../../../domain/wire/order.ts';
import type { Product } from '../../../domain/wire/product.ts';
import { readAllOrders } from '../../../offline/mirror.ts';
import { useServerData } from '../../api/use-server-data.ts';
import { useApp, useMirror } from '../../data/context.tsx';
import { formatCount } from '../../format.ts';
import { Age } from '../../ui/age.tsx';
import { Item, ItemList } from '../../ui/item-list.tsx';
import { Card, Muted } from '../../ui/layout.tsx';
import { StatusBadge } from '../orders/parts.tsx';

const SHOWN = 5;

/** From the server, which has every order. When that cannot be reached, from those on the device. */
export function RecentOrders({ product: { id, version } }: { product: Product }): ReactNode {
  const { channels } = useApp();
  const { data, failure } = useServerData<{ orders: { data: Order[] } }>(
    `/api/orders?product=${id}&perPage=${SHOWN}`,
    version,
  );
  const linesOf = ({ lines }: Order): Order['lines'] =>
    lines.filter((line) => line.product_id === id);
  const isUnreachable = failure !== undefined;
  const mirrored = useMirror(
    async (db) =>
      isUnreachable
        ? (await readAllOrders(db)).filter((order) => linesOf(order).length > 0).slice(0, SHOWN)
        : undefined,
    [id, isUnreachable],
  );
  const orders = data?.orders.data ?? mirrored;

  return (
    <Card title="Recent orders">
      {orders?.length === 0 && <Muted>{data ? 'None yet.' : 'None on this device.'}</Muted>}
      <ItemList>
        {orders?.map((order) => (
          <Item
            key={order.id}
            title={
              <Link to="/orders/$id" params={{ id: String(order.id) }}>
                {order.number}
              </Link>
            }
            detail={
              <>
                {formatCount(sumOf(linesOf(order), ({ quantity }) => quantity))} on{' '}
                {channels.get(order.channel)?.internalName}, <Age of={order.created_at} />
              </>
            }
          >
            <StatusBadge status={order.status} />
          </Item>
        ))}
      </ItemList>
    </Card>
  );
}
