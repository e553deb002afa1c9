import { RefreshCw } from 'lucide-react';
import type { ReactNode } from 'react';
import type { Cell } from '../../../domain/files/csv.ts';
import { ORDER_STATUS_NAMES } from '../../../domain/orders/status.ts';
import { wallTimeIn } from '../../../domain/time-logs/wall-time.ts';
import type { Order } from '../../../domain/wire/order.ts';
import { api } from '../../api/client.ts';
import { ServerButton } from '../../api/server-button.tsx';
import { useApp, type AppData } from '../../data/context.tsx';
import { useConnectedChannels } from '../../data/use-connected-channels.ts';
import { showToast } from '../../state/toasts.ts';
import { ExportButton } from '../export/export-button.tsx';
import { itemsSummary } from './parts.tsx';

export function FetchOrdersButton(): ReactNode {
  if (useConnectedChannels().length === 0) return null;
  return (
    <ServerButton
      icon={RefreshCw}
      compact
      call={() => api<{ message: string }>('POST', '/api/orders')}
      onSuccess={({ message }) => showToast(message)}
    >
      Fetch orders now
    </ServerButton>
  );
}

type ExportColumn = [header: string, cell: (order: Order) => Cell];

const ADDRESS_HEADERS = {
  name: 'Name',
  company: 'Company',
  address: 'Address',
  address2: 'Address 2',
  city: 'City',
  state: 'State',
  postalCode: 'Postal code',
  country: 'Country',
  phone: 'Phone',
} as const;

function exportColumns({ channels, config, can }: AppData): ExportColumn[] {
  const time = (instant: string | null | undefined): Cell =>
    instant && wallTimeIn(config.timezone, instant).replace('T', ' ');
  const general: ExportColumn[] = [
    ['Order', (order) => order.number],
    ['Channel', (order) => channels.get(order.channel)?.internalName],
    ['Status', (order) => ORDER_STATUS_NAMES[order.status]],
    ['Placed', (order) => time(order.created_at)],
    ['Ship by', (order) => time(order.detail.shipBy)],
    ['Shipped', (order) => time(order.shipped_at)],
    ['Items', itemsSummary],
    ['SKUs', (order) => order.lines.flatMap((line) => line.sku ?? []).join(', ')],
    ['Shipping method', (order) => order.detail.shippingMethod],
    ['Tracking', (order) => order.detail.tracking.map(({ number }) => number).join(', ')],
  ];
  const amounts: ExportColumn[] = [
    ['Currency', (order) => order.currency],
    ['Subtotal', (order) => order.subtotal],
    ['Shipping paid', (order) => order.detail.shippingPaid],
  ];
  const buyer: ExportColumn[] = [
    ...(Object.keys(ADDRESS_HEADERS) as (keyof typeof ADDRESS_HEADERS)[]).map(
      (key): ExportColumn => [ADDRESS_HEADERS[key], (order) => order.detail.shippingAddress?.[key]],
    ),
    ['E-mail', (order) => order.detail.email],
  ];
  return [...general, ...(can('ValueView') ? amounts : []), ...(can('PiiView') ? buyer : [])];
}

export function ExportOrders({
  fileName,
  orders,
}: {
  fileName: string;
  orders: () => readonly Order[] | Promise<readonly Order[]>;
}): ReactNode {
  const app = useApp();
  async function rows(): Promise<Cell[][]> {
    const columns = exportColumns(app);
    const body = (await orders()).map((order) => columns.map(([, cell]) => cell(order)));
    return [columns.map(([header]) => header), ...body];
  }
  return app.downloaded && <ExportButton fileName={fileName} rows={rows} />;
}
