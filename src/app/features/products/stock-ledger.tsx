import { Link } from '@tanstack/react-router';
import type { ReactNode } from 'react';
import type { Product, StockMovement } from '../../../domain/wire/product.ts';
import { useServerData } from '../../api/use-server-data.ts';
import { useApp } from '../../data/context.tsx';
import { formatDateTime, formatDelta } from '../../format.ts';
import { Card, Muted, TwoLines } from '../../ui/layout.tsx';
import { SimpleTable } from '../../ui/simple-table.tsx';

const SHOWN = 15;

function change(delta: number): ReactNode {
  return delta === 0 ? <Muted>—</Muted> : formatDelta(delta);
}

function Reason({ movement }: { movement: StockMovement }): ReactNode {
  const { can } = useApp();
  const { reason, order_id, purchase_order_id } = movement;
  if (order_id !== null && can('OrderView')) {
    return (
      <Link to="/orders/$id" params={{ id: String(order_id) }}>
        {reason}
      </Link>
    );
  }
  if (purchase_order_id !== null && can('PurchaseView')) {
    return (
      <Link to="/products/purchase-orders/$id" params={{ id: String(purchase_order_id) }}>
        {reason}
      </Link>
    );
  }
  return reason || 'Adjusted';
}

export function StockLedger({ product }: { product: Product }): ReactNode {
  const { config } = useApp();
  const { data, failure } = useServerData<{ movements: { data: StockMovement[] } }>(
    `/api/products/${product.id}/movements`,
    product.version,
  );
  const movements = data?.movements.data.slice(0, SHOWN);

  if (!movements?.length) {
    const why = failure
      ? 'The ledger is kept on the server, which cannot be reached.'
      : movements && 'No stock has moved yet.';
    return (
      <Card title="Latest stock movements">
        <Muted>{why}</Muted>
      </Card>
    );
  }
  return (
    <Card title="Latest stock movements" flush>
      <SimpleTable
        label="Stock ledger"
        rows={movements}
        keyOf={(movement) => movement.id}
        columns={[
          {
            header: 'What happened',
            cell: (movement) => (
              <TwoLines
                second={`${movement.author} · ${formatDateTime(movement.at, config.timezone)}`}
              >
                <Reason movement={movement} />
              </TwoLines>
            ),
          },
          { header: 'On hand', numeric: true, cell: (movement) => change(movement.on_hand_delta) },
          {
            header: 'Reserved',
            numeric: true,
            cell: (movement) => change(movement.reserved_delta),
          },
        ]}
      />
    </Card>
  );
}
