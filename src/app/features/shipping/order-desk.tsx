import { Plus, Truck } from 'lucide-react';
import { useState, type ReactNode } from 'react';
import { OrderStatus } from '../../../domain/orders/status.ts';
import { labelObstacle } from '../../../domain/shipping/obstacle.ts';
import type { Order } from '../../../domain/wire/order.ts';
import type { PackagePreset, ParcelDraft } from '../../../domain/wire/shipping.ts';
import { OnlineButton } from '../../api/server-button.tsx';
import { FromServer } from '../../api/server-data.tsx';
import { useServerData } from '../../api/use-server-data.ts';
import { useApp } from '../../data/context.tsx';
import { Banner } from '../../ui/banner.tsx';
import { Button } from '../../ui/button.tsx';
import { Card, Columns, Inline } from '../../ui/layout.tsx';
import { OrderFlags } from '../orders/order-flags.tsx';
import { OrderShipping } from '../orders/order-shipping.tsx';
import { itemsSummary } from '../orders/parts.tsx';
import { useMoveOrders } from '../orders/use-move-orders.ts';
import { AddressCard } from './address-card.tsx';
import { LabelList, useOrderLabels } from './order-labels.tsx';
import { ParcelForm } from './parcel-form.tsx';

interface Props {
  order: Order;
  /** Undefined while no label can be bought. */
  presets: PackagePreset[] | undefined;
}

/** One order, from its address to its printed labels. */
export function OrderDesk({ order, presets }: Props): ReactNode {
  const { can } = useApp();
  const moveOrders = useMoveOrders();
  const labels = useOrderLabels(order);
  const draft = useServerData<{ parcel: ParcelDraft }>(
    presets ? `/api/shipping/${order.id}/parcel` : null,
    order.revision,
  );
  // A further parcel is asked for by its number, so a label that a colleague buys closes the form.
  const [wantedParcel, setWantedParcel] = useState(1);
  const { labels: all = [], unsettled = [], nextParcel = 1 } = labels.data ?? {};
  const obstacle = labelObstacle(order);
  const isBuying = unsettled.some(({ kind }) => kind === 'label');
  const showsForm = labels.data && !obstacle && !isBuying && wantedParcel >= nextParcel;

  function onAttempt(wasBought: boolean): void {
    if (wasBought) setWantedParcel(1);
    labels.reload();
  }

  const aside = (
    <>
      <Card title="Contents">
        <p>{itemsSummary(order)}</p>
      </Card>
      <OrderShipping order={order} />
    </>
  );
  return (
    <>
      <OrderFlags order={order} />
      {obstacle && order.status !== OrderStatus.Shipped && (
        <Banner tone="warning">{obstacle}</Banner>
      )}
      <Columns aside={aside}>
        {all.length + unsettled.length > 0 && (
          <Card title="Labels">
            <LabelList order={order} source={labels} />
            {nextParcel > 1 && !obstacle && (
              <Inline>
                <Button
                  variant="primary"
                  icon={Truck}
                  onPress={() => void moveOrders([order], OrderStatus.Shipped)}
                >
                  Mark shipped
                </Button>
                {!showsForm && !isBuying && (
                  <OnlineButton icon={Plus} onPress={() => setWantedParcel(nextParcel)}>
                    Add another parcel
                  </OnlineButton>
                )}
              </Inline>
            )}
          </Card>
        )}
        {presets && showsForm && (
          <>
            {can('PiiView') && <AddressCard key={order.revision} order={order} />}
            <FromServer source={draft}>
              {({ parcel }) => (
                <ParcelForm
                  key={`${order.revision}/${nextParcel}`}
                  order={order}
                  parcel={nextParcel}
                  draft={parcel}
                  presets={presets}
                  onAttempt={onAttempt}
                />
              )}
            </FromServer>
          </>
        )}
      </Columns>
    </>
  );
}
