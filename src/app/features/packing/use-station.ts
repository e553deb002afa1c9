import { useEffect, useState } from 'react';
import type { OrderStatus } from '../../../domain/orders/status.ts';
import type { Order } from '../../../domain/wire/order.ts';
import type { StationState } from '../../../offline/packing-station/state.ts';
import { Station } from '../../../offline/packing-station/station.ts';
import { useApp, useMirror } from '../../data/context.tsx';
import { useQueue } from '../../data/use-queue.ts';
import { orderLabel } from '../orders/use-move-orders.ts';

/** The state is undefined until the station knows whether an order was open before. */
export function useStation(): [Station, StationState | undefined] {
  const { workspace, outbox } = useApp();
  const queue = useQueue();
  const [state, setState] = useState<StationState>();

  function move(order: Order, to: OrderStatus): Promise<boolean> {
    const args = { orderId: order.id, from: order.status, to, revision: order.revision };
    return queue({ label: orderLabel(order), command: { name: 'order.setStatus', args } });
  }
  const [station] = useState(
    () => new Station({ db: workspace.db, clock: () => new Date(), move, onChange: setState }),
  );

  useEffect(() => void station.resume(), [station]);
  // Any pull may have changed the open order, its products or the settings.
  const pulled = useMirror(async (db) => (await db.state.get('mirror'))?.download?.cursor, []);
  useEffect(() => void station.refresh(), [station, pulled, outbox]);
  return [station, state];
}
