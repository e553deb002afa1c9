import { useNavigate } from '@tanstack/react-router';
import { ClipboardList, ShoppingCart } from 'lucide-react';
import { useState, type ReactNode } from 'react';
import { unique } from '../../../domain/collections.ts';
import { DEFAULT_COVER_DAYS } from '../../../domain/reports/velocity.ts';
import type { PurchaseOrder } from '../../../domain/wire/purchasing.ts';
import type { ReorderReport } from '../../../domain/wire/report.ts';
import { api } from '../../api/client.ts';
import { ServerButton } from '../../api/server-button.tsx';
import { FromServer } from '../../api/server-data.tsx';
import { useServerData } from '../../api/use-server-data.ts';
import { useApp } from '../../data/context.tsx';
import { countOf, formatCount } from '../../format.ts';
import { showToast } from '../../state/toasts.ts';
import { Checkbox } from '../../ui/fields.tsx';
import { FilterChip } from '../../ui/filter-chip.tsx';
import { EmptyState, Page } from '../../ui/layout.tsx';
import { matching } from '../../ui/record-list.tsx';
import { PeriodPicker } from '../charts/period-picker.tsx';
import { usePeriod } from '../charts/use-period.ts';
import { ReorderSum, type Suggestion } from './reorder-sum.tsx';
import {
  figureColumn,
  productColumn,
  ProductName,
  ReportList,
  type ReportColumn,
} from './report-list.tsx';
import styles from './reports.module.css';
import { ChooseVendor, WithoutVendor } from './without-vendor.tsx';

const COVERS = [7, 14, 30, 60, 90, 180].map((days) => [days, `${days} days`] as const);

const vendorOf = ({ vendor_id, vendor_name = '' }: Suggestion): string =>
  vendor_id === null ? 'No vendor' : vendor_name;

export function ReorderPage(): ReactNode {
  const { can } = useApp();
  const period = usePeriod();
  const [cover, setCover] = useState(DEFAULT_COVER_DAYS);
  const [vendor, setVendor] = useState<string>();
  const [search, setSearch] = useState('');
  const [leftOut, setLeftOut] = useState<number[]>([]);
  const source = useServerData<ReorderReport>(
    `/api/reports/reorder?${period.query}&cover=${cover}`,
  );
  const all = source.data?.suggestions ?? [];
  const rows = all.filter((row) => vendor === undefined || vendorOf(row) === vendor);
  const isChosen = (row: Suggestion): boolean =>
    row.vendor_id !== null && !leftOut.includes(row.product_id);

  const tick = (row: Suggestion): ReactNode =>
    can('PurchaseCreate') && (
      <Checkbox
        aria-label={`Order ${row.sku}`}
        isDisabled={row.vendor_id === null}
        value={isChosen(row)}
        onChange={(on) =>
          setLeftOut(
            on ? leftOut.filter((id) => id !== row.product_id) : [...leftOut, row.product_id],
          )
        }
      />
    );
  const columns = columnsFor(cover, can('VendorView'), tick, source.reload).filter(
    (column) => column !== false,
  );
  const orderable = matching(rows, columns, search).filter(({ vendor_id }) => vendor_id !== null);
  const chosen = orderable.filter(isChosen);
  function tickAll(on: boolean): void {
    const ids = new Set(orderable.map(({ product_id }) => product_id));
    setLeftOut(on ? leftOut.filter((id) => !ids.has(id)) : unique([...leftOut, ...ids]));
  }

  const vendors = can('VendorView') ? unique(all.map(vendorOf)).sort() : [];
  const filters = (
    <>
      <FilterChip
        label="Cover"
        value={cover}
        options={COVERS}
        onChange={(days) => setCover(days ?? DEFAULT_COVER_DAYS)}
      />
      <FilterChip
        label="Vendor"
        value={vendor}
        options={vendors.map((name) => [name, name] as const)}
        onChange={setVendor}
      />
      {can('PurchaseCreate') && orderable.length > 0 && (
        <div className={styles.tickAll}>
          <Checkbox
            label={`${formatCount(chosen.length)} of ${formatCount(orderable.length)} ticked`}
            value={chosen.length === orderable.length}
            isIndeterminate={chosen.length > 0 && chosen.length < orderable.length}
            onChange={tickAll}
          />
        </div>
      )}
    </>
  );

  return (
    <Page
      title="Reorder Suggestions"
      subtitle="Enough for the lead time and the cover, at the pace of the chosen days."
      size="fill"
      actions={
        <>
          <PeriodPicker period={period} />
          {can('PurchaseCreate') && <DraftButton rows={chosen} onEnd={source.reload} />}
        </>
      }
    >
      <WithoutVendor rows={rows} onChanged={source.reload} />
      <FromServer source={source}>
        {() => (
          <ReportList
            label="Reorder suggestions"
            rows={rows}
            tall
            columns={columns}
            onSearch={setSearch}
            filters={filters}
            card={(row) => (
              <>
                <Ticked tick={tick(row)}>
                  <ProductName
                    product={row}
                    second={[row.sku, vendorOf(row)].filter(Boolean).join(' · ')}
                  />
                </Ticked>
                <ReorderSum row={row} cover={cover} />
              </>
            )}
            empty={
              <EmptyState icon={ShoppingCart} title="Nothing needs ordering">
                What is in stock or on order lasts for the lead time and {cover} days more.
              </EmptyState>
            }
          />
        )}
      </FromServer>
    </Page>
  );
}

function Ticked({ tick, children }: Record<'tick' | 'children', ReactNode>): ReactNode {
  return (
    <div className={styles.ticked}>
      {tick}
      {children}
    </div>
  );
}

function columnsFor(
  cover: number,
  showsVendors: boolean,
  tick: (row: Suggestion) => ReactNode,
  reload: () => void,
): (ReportColumn<Suggestion> | false)[] {
  const product = productColumn<Suggestion>();
  return [
    {
      ...product,
      cell: (row) => <Ticked tick={tick(row)}>{product.cell(row)}</Ticked>,
    },
    showsVendors && {
      id: 'vendor',
      header: 'Vendor',
      width: 'minmax(120px, 1.8fr)',
      value: vendorOf,
      cell: (row) =>
        row.vendor_id === null ? <ChooseVendor rows={[row]} onChanged={reload} /> : row.vendor_name,
    },
    figureColumn(
      'Units a day',
      (row) => row.per_day,
      (pace) => pace.toFixed(2),
    ),
    {
      ...figureColumn(
        'Lead time',
        (row) => row.lead_time,
        (days) => countOf(days, 'day'),
      ),
      spare: true,
    },
    { ...figureColumn('Will sell', ({ demand }) => demand), wide: true },
    { ...figureColumn('Threshold', ({ threshold }) => threshold), spare: true },
    figureColumn('Available', ({ quantity }) => quantity),
    { ...figureColumn('Incoming', ({ incoming }) => incoming), wide: true },
    { ...figureColumn('Reorder quantity', (row) => row.reorder_quantity), spare: true },
    {
      ...figureColumn('Suggested', ({ suggested }) => suggested),
      fixed: true,
      cell: (row) => <ReorderSum row={row} cover={cover} />,
    },
  ];
}

function DraftButton({ rows, onEnd }: { rows: Suggestion[]; onEnd: () => void }): ReactNode {
  const { can } = useApp();
  const navigate = useNavigate();
  const orderCount = unique(rows.map(({ vendor_id }) => vendor_id)).length;
  const lines = rows.map(({ product_id, suggested, incoming }) => ({
    product_id,
    quantity: suggested,
    incoming,
  }));
  const show = { label: 'Show', run: () => void navigate({ to: '/products/purchase-orders' }) };
  return (
    <ServerButton
      variant="primary"
      icon={ClipboardList}
      isDisabled={rows.length === 0}
      call={() =>
        api<{ purchaseOrders: PurchaseOrder[] }>('POST', '/api/reports/reorder', { lines }).finally(
          onEnd,
        )
      }
      onSuccess={({ purchaseOrders }) =>
        showToast(
          `${countOf(purchaseOrders.length, 'purchase order')} drafted.`,
          can('PurchaseView') ? show : undefined,
        )
      }
    >
      {orderCount > 0 ? `Draft ${countOf(orderCount, 'purchase order')}` : 'Draft purchase orders'}
    </ServerButton>
  );
}
