import { useSearch } from '@tanstack/react-router';
import { FileText, PackageCheck, Printer, ScanBarcode } from 'lucide-react';
import { useState, type ReactNode } from 'react';
import { groupBy, sumOf } from '../../../domain/collections.ts';
import { wasPackedBeforeHold } from '../../../domain/orders/closed-box.ts';
import { ORDER_STATUS_NAMES } from '../../../domain/orders/status.ts';
import { pickList, shipNotesOf, type PickItem } from '../../../domain/packing/contents.ts';
import type { Order } from '../../../domain/wire/order.ts';
import type { DeviceDb } from '../../../offline/device-db.ts';
import { readOrders } from '../../../offline/mirror.ts';
import { isPackable } from '../../../offline/packing-station/bench.ts';
import { readProductsOn } from '../../../offline/packing.ts';
import { useApp, useMirror } from '../../data/context.tsx';
import { countOf, formatCount, formatDateTime } from '../../format.ts';
import { NotDownloaded } from '../../shell/dead-ends.tsx';
import { Banner } from '../../ui/banner.tsx';
import { Button, LinkButton } from '../../ui/button.tsx';
import { Checkbox } from '../../ui/fields.tsx';
import { Card, EmptyState, Page } from '../../ui/layout.tsx';
import { Printout } from '../../ui/printout.tsx';
import { useChosenIds } from './chosen-orders.ts';
import { ItemName } from './item-name.tsx';
import styles from './items.module.css';
import { PaperChoice, usePaper, type Paper } from './paper.tsx';
import sheets from './sheet.module.css';
import { useWakeLock } from './use-wake-lock.ts';

const MAX_ORDERS_NAMED = 8;

interface Picking {
  items: PickItem[];
  summary: string;
  leftOut: Order[];
  /** The numbers of orders whose items are in a box already. */
  boxed: string[];
  missing: number;
}

async function readPicking(db: DeviceDb, ids: readonly number[]): Promise<Picking> {
  const chosen = await readOrders(db, ids);
  const orders = chosen.filter(isPackable);
  const items = pickList(orders, await readProductsOn(db, orders));
  const units = sumOf(items, ({ quantity }) => quantity);
  return {
    items,
    summary: `${countOf(units, 'item')} for ${countOf(orders.length, 'order')}`,
    leftOut: chosen.filter((order) => !isPackable(order)),
    boxed: orders.filter(wasPackedBeforeHold).map(({ number }) => number),
    missing: ids.length - chosen.length,
  };
}

function abridged(names: readonly string[]): string {
  const more = names.length - MAX_ORDERS_NAMED;
  return names.slice(0, MAX_ORDERS_NAMED).join(', ') + (more > 0 ? ` and ${more} more` : '');
}

/** "1001, 1004 (2)". */
function ordersFor({ sources }: PickItem): string {
  return abridged(
    [...groupBy(sources, ({ of }) => of.order)].map(([{ number }, same]) => {
      const units = sumOf(same, ({ quantity }) => quantity);
      return units > 1 ? `${number} (${formatCount(units)})` : number;
    }),
  );
}

export function PickListPage(): ReactNode {
  const { downloaded } = useApp();
  const search = useSearch({ from: '/app/orders/pick-list' });
  const ids = useChosenIds(search.orders);
  const picking = useMirror(async (db) => ids && readPicking(db, ids), [ids]);
  const [paper, setPaper] = usePaper('pickListPaper');
  useWakeLock();

  return (
    <Page title="Pick List" subtitle={downloaded && picking?.summary} size="narrow">
      {!downloaded && <NotDownloaded what="Orders" />}
      {downloaded && picking && <LeftOut {...picking} />}
      {picking && picking.boxed.length > 0 && (
        <Banner tone="warning" title="Packed before being put on hold">
          {abridged(picking.boxed)}. Look in the box before you pick the items again.
        </Banner>
      )}
      {downloaded && picking?.items.length === 0 && (
        <EmptyState icon={PackageCheck} title="Nothing to pick">
          The list covers orders that are Ready.
        </EmptyState>
      )}
      {picking && picking.items.length > 0 && (
        <>
          <Card>
            <div className={sheets.controls}>
              <PaperChoice value={paper} onChange={setPaper} />
              <LinkButton
                icon={FileText}
                to="/orders/packing-slips"
                search={{ orders: search.orders ?? ids?.join() }}
              >
                Packing slips
              </LinkButton>
              <LinkButton icon={ScanBarcode} to="/orders/pack" search={search}>
                Scan and pack
              </LinkButton>
              <Button variant="primary" icon={Printer} onPress={() => print()}>
                Print
              </Button>
            </div>
          </Card>
          <Checklist items={picking.items} />
          <Printout>
            <PrintedList {...picking} paper={paper} />
          </Printout>
        </>
      )}
    </Page>
  );
}

function LeftOut({ leftOut, missing }: Picking): ReactNode {
  const reasons = [
    ...leftOut.map(({ number, status, detail }) => {
      const reason = detail.fulfilledBy === 'seller' ? ORDER_STATUS_NAMES[status] : 'marketplace';
      return `${number} (${reason})`;
    }),
    ...(missing > 0 ? [`${formatCount(missing)} not on this device`] : []),
  ];
  return (
    reasons.length > 0 && (
      <Banner tone="warning" title={`${countOf(leftOut.length + missing, 'order')} left out`}>
        {abridged(reasons)}
      </Banner>
    )
  );
}

const TICKS_KEY = 'packhouse-picked';

/** What a row's tick stands for: so many of the item for each order line. */
function ticksOf({ key, sources }: PickItem): string[] {
  return sources.map(({ of, quantity }) => `${key} ${of.line.id} ${quantity}`);
}

/** Ticks outlive a reload, and orders that come and go. Only a row that needs more is unticked. */
function Checklist({ items }: { items: PickItem[] }): ReactNode {
  const [ticks, setTicks] = useState(() => new Set(sessionStorage.getItem(TICKS_KEY)?.split('\n')));
  const isPicked = (item: PickItem): boolean => ticksOf(item).every((tick) => ticks.has(tick));

  function toggle(item: PickItem, picked: boolean): void {
    const next = items.filter((each) => (each === item ? picked : isPicked(each))).flatMap(ticksOf);
    setTicks(new Set(next));
    sessionStorage.setItem(TICKS_KEY, next.join('\n'));
  }

  return (
    <Card flush>
      <ul className={styles.items} aria-label="Items to pick">
        {items.map((item) => {
          const picked = isPicked(item);
          return (
            <li key={item.key} data-state={picked ? 'full' : 'open'}>
              <span className={styles.location}>{item.location || '—'}</span>{' '}
              <ItemName item={item} orders={ordersFor(item)} />{' '}
              <div className={styles.picked}>
                <b>{formatCount(item.quantity)}</b>
                <Checkbox
                  aria-label={`Picked: ${item.title}`}
                  value={picked}
                  onChange={(value) => toggle(item, value)}
                />
              </div>
            </li>
          );
        })}
      </ul>
    </Card>
  );
}

function PrintedList({ items, summary, paper }: Picking & { paper: Paper }): ReactNode {
  const { timezone } = useApp().config;
  const [madeAt] = useState(() => new Date().toISOString());
  return (
    <article className={sheets.sheet} data-paper={paper}>
      <h2>Pick List</h2>
      <p>
        {summary} · {formatDateTime(madeAt, timezone)}
      </p>
      <table>
        <thead>
          <tr>
            <th colSpan={2}>Location</th>
            <th className={sheets.quantity}>Qty</th>
            <th>Item and orders</th>
          </tr>
        </thead>
        {items.map((item) => (
          <tbody key={item.key}>
            <tr>
              <td className={sheets.tick} />
              <td className={sheets.location}>{item.location}</td>
              <td className={sheets.quantity} data-several={item.quantity > 1 || undefined}>
                {formatCount(item.quantity)}
              </td>
              <td>
                {item.title}{' '}
                <span className={sheets.sku}>
                  {item.sku && `${item.sku} · `}for {ordersFor(item)}
                </span>
                {shipNotesOf(item).map((note) => (
                  <p key={note} className={sheets.note}>
                    {note}
                  </p>
                ))}
              </td>
            </tr>
          </tbody>
        ))}
      </table>
    </article>
  );
}
