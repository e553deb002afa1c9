import { Truck } from 'lucide-react';
import { useState, type ReactNode } from 'react';
import { groupBy } from '../../../domain/collections.ts';
import { labelObstacle } from '../../../domain/shipping/obstacle.ts';
import type { Order } from '../../../domain/wire/order.ts';
import type { PackagePreset, ShippingLabel } from '../../../domain/wire/shipping.ts';
import { api } from '../../api/client.ts';
import { OnlineButton, ServerButton } from '../../api/server-button.tsx';
import { useServerData } from '../../api/use-server-data.ts';
import { useApp } from '../../data/context.tsx';
import { countOf } from '../../format.ts';
import { showToast } from '../../state/toasts.ts';
import { Banner } from '../../ui/banner.tsx';
import { Button } from '../../ui/button.tsx';
import { Card } from '../../ui/layout.tsx';
import { Progress } from '../../ui/progress.tsx';
import { Choice } from '../settings/settings-card.tsx';
import { BatchTable, type BatchRow } from './batch-table.tsx';
import { BuyButton } from './buy-button.tsx';
import { LabelPaperChoice, PrintButtons } from './printing.tsx';
import styles from './shipping.module.css';
import { useBatch, type Batch } from './use-batch.ts';

const MAX_NAMED = 5;

interface Props {
  orders: Order[];
  chosen: string | number | undefined;
  /** Undefined while no label can be bought. */
  presets: PackagePreset[] | undefined;
  /** Changes when any of the orders does. */
  revision: number;
}

/** Many orders at once: rate, buy, print, ship. */
export function BatchDesk({ orders, chosen, presets, revision }: Props): ReactNode {
  const batch = useBatch();
  const [leftOut, setLeftOut] = useState<ReadonlySet<number>>(new Set());
  const path = `/api/shipping/labels?orders=${orders.map(({ id }) => id).join()}`;
  const bought = useServerData<{ labels: ShippingLabel[] }>(
    path,
    `${revision}/${batch.task?.status}`,
  ).data;
  const labels = groupBy(bought?.labels ?? [], ({ orderId }) => orderId);

  const rows = orders.map((order) => ({
    order,
    labels: labels.get(order.id) ?? [],
    quote: batch.quoteOf(order),
    isIncluded: !leftOut.has(order.id),
  }));
  const included = rows.filter(({ isIncluded }) => isIncluded);

  function include({ id }: Order, isIncluded: boolean): void {
    const others = [...leftOut].filter((other) => other !== id);
    setLeftOut(new Set(isIncluded ? others : [...others, id]));
  }
  const toggleAll = (
    <Button onPress={() => setLeftOut(new Set(leftOut.size > 0 ? [] : orders.map(({ id }) => id)))}>
      {leftOut.size > 0 ? 'Include all' : 'Include none'}
    </Button>
  );

  return (
    <>
      {batch.task?.message && <Banner tone="danger">{batch.task.message}</Banner>}
      <div className={styles.steps}>
        <BuyStep rows={included} batch={batch} presets={bought && presets} />
        <SendStep rows={included} />
      </div>
      <Card title={countOf(orders.length, 'order')} actions={toggleAll} flush>
        <BatchTable rows={rows} chosen={chosen} onInclude={include} />
      </Card>
    </>
  );
}

function BuyStep({
  rows,
  batch,
  presets,
}: Pick<Props, 'presets'> & { rows: BatchRow[]; batch: Batch }): ReactNode {
  const [preset, setPreset] = useState(0);
  const { progress, task } = batch;
  const open = rows.filter(({ order, labels }) => labels.length === 0 && !labelObstacle(order));
  const rates = open.flatMap(({ quote }) => (quote && 'rate' in quote && !task ? quote.rate : []));
  const problems = open.filter(({ quote }) => quote && 'problem' in quote);
  const tracked = open.filter(({ order }) => order.detail.tracking.length > 0);

  return (
    <Card title="1. Buy">
      <div className={styles.controls}>
        {presets?.[0] && !progress && (
          <Choice
            label="Package"
            choices={presets.map(({ name }, index) => [index, name] as const)}
            value={preset}
            onChange={(index) => {
              setPreset(index);
              batch.forgetRates();
            }}
          />
        )}
        <OnlineButton
          variant={rates.length > 0 ? 'secondary' : 'primary'}
          isDisabled={!presets || open.length === 0 || progress !== undefined}
          onPress={() =>
            void batch.rate(
              open.map(({ order }) => order),
              presets?.[preset],
            )
          }
        >
          Rate {countOf(open.length, 'order')}
        </OnlineButton>
        {rates.length > 0 && !progress && <BuyButton rates={rates} buy={batch.buy} />}
      </div>
      {progress && <Progress {...progress} />}
      {tracked.length > 0 && presets && !task && (
        <Banner tone="warning" title="Untick these if they have a label from elsewhere">
          They have a tracking number already: {tracked.map(({ order }) => order.number).join(', ')}
          .
        </Banner>
      )}
      {problems.length > 0 && !progress && (
        <Banner tone="warning">
          Left out:{' '}
          {problems.length > MAX_NAMED
            ? countOf(problems.length, 'order')
            : problems.map(({ order }) => order.number).join(', ')}
          . The list says why.
        </Banner>
      )}
    </Card>
  );
}

function SendStep({ rows }: { rows: BatchRow[] }): ReactNode {
  const { syncNow } = useApp().workspace;
  const toShip = rows.filter(({ order, labels }) => labels.length > 0 && !labelObstacle(order));
  const orders = toShip.map(({ order }) => order.id).join();
  const counted = countOf(toShip.length, 'order');
  const changed = toShip.filter(({ labels }) => labels.some(({ isOutdated }) => isOutdated));

  return (
    <Card title="2. Print and ship">
      <div className={styles.controls}>
        <LabelPaperChoice />
        <PrintButtons labels={rows.flatMap(({ labels }) => labels)} />
        <ServerButton
          icon={Truck}
          isDisabled={toShip.length === 0}
          call={() => api('POST', '/api/shipping/mark-orders', { orders }).finally(syncNow)}
          onSuccess={() => showToast(`Marked ${counted} shipped.`)}
        >
          Mark {counted} shipped
        </ServerButton>
      </div>
      {changed.length > 0 && (
        <Banner tone="warning" title="Check these before you print">
          The items or address changed after the label was bought:{' '}
          {changed.map(({ order }) => order.number).join(', ')}.
        </Banner>
      )}
    </Card>
  );
}
