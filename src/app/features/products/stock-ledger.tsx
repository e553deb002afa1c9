import { Link } from '@tanstack/react-router';
import { useState, type ReactNode } from 'react';
import type { Cell } from '../../../domain/files/csv.ts';
import type { Product, StockMovement } from '../../../domain/wire/product.ts';
import { allPages } from '../../api/all-pages.ts';
import { useServerData } from '../../api/use-server-data.ts';
import { useApp } from '../../data/context.tsx';
import { formatDateTime, formatDelta } from '../../format.ts';
import { Button } from '../../ui/button.tsx';
import { Card, Muted, TwoLines } from '../../ui/layout.tsx';
import { SimpleTable } from '../../ui/simple-table.tsx';
import { ExportButton } from '../export/export-button.tsx';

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

async function exportRows({ id }: Product): Promise<Cell[][]> {
  const movements = await allPages<StockMovement>(`/api/products/${id}/movements`, 'movements');
  return [
    ['When', 'Who', 'What happened', 'On hand', 'Reserved'],
    ...movements.map(({ at, author, reason, on_hand_delta, reserved_delta }) => [
      at,
      author,
      reason,
      on_hand_delta,
      reserved_delta,
    ]),
  ];
}

export function StockLedger({ product }: { product: Product }): ReactNode {
  const { config } = useApp();
  const [cursors, setCursors] = useState<string[]>([]);
  const cursor = cursors.length > 0 ? `&cursor=${cursors.at(-1)}` : '';
  const { data, failure } = useServerData<{ movements: { data: StockMovement[] } }>(
    // One more than is shown tells whether there are older ones.
    `/api/products/${product.id}/movements?perPage=${SHOWN + 1}${cursor}`,
    product.version,
  );
  const movements = data?.movements.data.slice(0, SHOWN);
  const older = data?.movements.data[SHOWN] && String(movements?.at(-1)?.id);
  const paging = (older !== undefined || cursors.length > 0) && (
    <>
      <Button isDisabled={cursors.length === 0} onPress={() => setCursors(cursors.slice(0, -1))}>
        Newer
      </Button>
      <Button isDisabled={!older} onPress={() => older && setCursors([...cursors, older])}>
        Older
      </Button>
    </>
  );

  if (!movements?.length) {
    const why = failure
      ? 'The ledger is kept on the server, which cannot be reached.'
      : movements && 'No stock has moved yet.';
    return (
      <Card title="Stock movements" actions={paging}>
        <Muted>{why}</Muted>
      </Card>
    );
  }
  return (
    <Card
      title="Stock movements"
      actions={
        <>
          {paging}
          <ExportButton
            fileName={`${product.sku} movements.csv`}
            rows={() => exportRows(product)}
          />
        </>
      }
      flush
    >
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
