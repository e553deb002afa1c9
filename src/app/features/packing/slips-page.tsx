import { useSearch } from '@tanstack/react-router';
import { PackageCheck, Printer, ScanBarcode } from 'lucide-react';
import { useState, type ReactNode } from 'react';
import { batchesOf, byId } from '../../../domain/collections.ts';
import { OrderStatus, SHIPPABLE_STATUSES } from '../../../domain/orders/status.ts';
import type { Products } from '../../../domain/packing/contents.ts';
import { logoOf } from '../../../domain/packing/slip-options.ts';
import type { Order } from '../../../domain/wire/order.ts';
import { readOrders } from '../../../offline/mirror.ts';
import { readProductsOn } from '../../../offline/packing.ts';
import { useServerData } from '../../api/use-server-data.ts';
import { useApp, useMirror } from '../../data/context.tsx';
import { countOf, formatCount } from '../../format.ts';
import { NotDownloaded } from '../../shell/dead-ends.tsx';
import { Banner } from '../../ui/banner.tsx';
import { Button, LinkButton } from '../../ui/button.tsx';
import { Card, EmptyState, Page } from '../../ui/layout.tsx';
import { Printout } from '../../ui/printout.tsx';
import { useMoveOrders } from '../orders/use-move-orders.ts';
import { Choice } from '../settings/settings-card.tsx';
import { useChosenIds } from './chosen-orders.ts';
import { PaperChoice, usePaper } from './paper.tsx';
import styles from './sheet.module.css';
import { Slip } from './slip.tsx';

/** A tablet's print preview gives up on many hundreds of pages. */
const BATCH_SIZE = 100;
const MAX_PREVIEWED = 10;

const MARKS = [
  [0, 'Do nothing'],
  [OrderStatus.Packed, 'Mark Packed'],
  [OrderStatus.Shipped, 'Mark Shipped'],
] as const;

interface Printable {
  orders: Order[];
  products: Products;
  missing: number;
  /** Why the server did not give the missing ones. */
  problem: string | undefined;
}

/** From the mirror. Only orders that are too old for it are asked of the server. */
function usePrintable(ids: number[]): Printable | undefined {
  const key = ids.join();
  const absent = useMirror(
    async (db) => {
      const mirrored = byId(await readOrders(db, ids));
      return ids.filter((id) => !mirrored.has(id)).join();
    },
    [key],
  );
  const { data, failure } = useServerData<{ orders: Order[] }>(
    absent ? `/api/packing-slips?orders=${absent}` : null,
  );
  const printable = useMirror(
    async (db) => {
      const known = byId([...(data?.orders ?? []), ...(await readOrders(db, ids))]);
      const orders = ids.flatMap((id) => known.get(id) ?? []);
      const products = await readProductsOn(db, orders);
      return { key, orders, products, missing: ids.length - orders.length };
    },
    [key, data],
  );
  return printable?.key === key ? { ...printable, problem: failure?.message } : undefined;
}

export function SlipsPage(): ReactNode {
  const { downloaded } = useApp();
  const search = useSearch({ from: '/app/orders/packing-slips' });
  const ids = useChosenIds(search.orders);
  return (
    <Page title="Packing Slips" subtitle={ids && countOf(ids.length, 'order')} size="narrow">
      {!downloaded && <NotDownloaded what="Orders" />}
      {downloaded && ids?.length === 0 && (
        <EmptyState icon={PackageCheck} title="No slips to print">
          No order is waiting to be packed. To print one again, open the order.
        </EmptyState>
      )}
      {downloaded && ids && ids.length > 0 && <Slips key={ids.join()} ids={ids} chosen={search} />}
    </Page>
  );
}

function Slips({
  ids,
  chosen,
}: {
  ids: number[];
  chosen: { orders?: string | number };
}): ReactNode {
  const { can, config, channels } = useApp();
  const moveOrders = useMoveOrders();
  const [paper, setPaper] = usePaper('slipPaper');
  const [mark, setMark] = useState<(typeof MARKS)[number][0]>(0);
  const [batch, setBatch] = useState(0);
  const batches = [...batchesOf(ids, BATCH_SIZE)];
  const printable = usePrintable(batches[batch] ?? []);
  const logos = useMirror((db) => db.logos.toArray(), []);
  const orders = printable?.orders ?? [];
  const lacksLogo = orders.some(({ channel }) => {
    const wanted = logoOf(config.packing_logo, channels.get(channel));
    return wanted !== null && logos?.every(({ id }) => id !== wanted);
  });

  async function printAndMark(): Promise<void> {
    await Promise.allSettled(Array.from(document.images, (image) => image.decode()));
    print();
    // Printing a slip again must never take a shipped order back to Packed.
    const shippable = orders.filter(({ status }) => SHIPPABLE_STATUSES.includes(status));
    const moving = shippable.filter(({ status }) => status !== mark);
    if (mark !== 0 && moving.length > 0) await moveOrders(moving, mark);
  }

  const slips = printable?.orders.map((order) => (
    <Slip
      key={order.id}
      order={order}
      products={printable.products}
      paper={paper}
      logos={logos ?? []}
    />
  ));
  const ranges = batches.map(({ length }, index) => {
    const before = index * BATCH_SIZE;
    return [index, `${formatCount(before + 1)} to ${formatCount(before + length)}`] as const;
  });

  return (
    <>
      <Card>
        <div className={styles.controls}>
          <PaperChoice value={paper} onChange={setPaper} />
          {batches.length > 1 && (
            <Choice label="Orders" value={batch} onChange={setBatch} choices={ranges} />
          )}
          <Choice label="After printing" value={mark} onChange={setMark} choices={MARKS} />
          {orders.some(({ status }) => status === OrderStatus.Ready) && (
            <LinkButton icon={ScanBarcode} to="/orders/pack" search={chosen}>
              Scan and pack
            </LinkButton>
          )}
          <Button
            variant="primary"
            icon={Printer}
            isDisabled={orders.length === 0 || logos === undefined}
            onPress={() => void printAndMark()}
          >
            Print {countOf(orders.length, 'slip')}
          </Button>
        </div>
      </Card>
      {printable && printable.missing > 0 && (
        <Banner tone="warning" title={`${countOf(printable.missing, 'order')} not on this device`}>
          Orders that closed over 30 days ago come from the server. {printable.problem}
        </Banner>
      )}
      {!can('PiiView') && orders.some(({ detail }) => detail.pii) && (
        <Banner tone="warning" title="Addresses and gift messages are left off">
          Printing them needs the PiiView permission. Ask the account's owner.
        </Banner>
      )}
      {lacksLogo && (
        <Banner tone="warning" title="The logo has not reached this device yet">
          It comes with the next sync. Until then, slips print without it.
        </Banner>
      )}
      <section className={styles.preview} aria-label="Preview">
        {slips?.slice(0, MAX_PREVIEWED)}
        {orders.length > MAX_PREVIEWED && (
          <p>And {formatCount(orders.length - MAX_PREVIEWED)} more, which print with these.</p>
        )}
      </section>
      <Printout>{slips}</Printout>
    </>
  );
}
