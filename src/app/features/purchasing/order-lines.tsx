import { Link } from '@tanstack/react-router';
import { Pencil, Plus } from 'lucide-react';
import { useState, type ReactNode } from 'react';
import { useSnapshot } from 'valtio';
import { totalCost } from '../../../domain/purchasing/totals.ts';
import type { Product } from '../../../domain/wire/product.ts';
import type { PurchaseLine, PurchaseOrder } from '../../../domain/wire/purchasing.ts';
import { OnlineButton } from '../../api/server-button.tsx';
import { useApp } from '../../data/context.tsx';
import { formatAmount, formatCount } from '../../format.ts';
import { connection } from '../../state/connection.ts';
import { Button } from '../../ui/button.tsx';
import { Card, Muted } from '../../ui/layout.tsx';
import { SimpleTable } from '../../ui/simple-table.tsx';
import { LineDialog } from './line-dialog.tsx';
import styles from './purchasing.module.css';

export interface OrderProps {
  order: PurchaseOrder;
  /** Those on its lines. */
  products: ReadonlyMap<number, Product>;
}

interface LineNameProps extends Pick<OrderProps, 'products'> {
  line: PurchaseLine;
  /** Off while a delivery is counted, where a stray tap would lose the count. */
  linked?: boolean;
}

export function LineName({ line, products, linked }: LineNameProps): ReactNode {
  const contents = line.products.map(({ product_id: id, quantity }) => {
    const sku = products.get(id)?.sku;
    if (sku === undefined) return null;
    const text = quantity > 1 ? `${formatCount(quantity)} × ${sku}` : sku;
    if (!linked) return <span key={id}>{text}</span>;
    return (
      <Link key={id} to="/products/$product" params={{ product: String(id) }}>
        {text}
      </Link>
    );
  });
  return (
    <>
      {line.name}
      <div className={styles.contents}>
        {line.code && <span>{line.code}</span>}
        {contents.length === 0 ? <span>Adds no stock</span> : contents}
      </div>
    </>
  );
}

export function OrderLines({ order, products }: OrderProps): ReactNode {
  const { can, config } = useApp();
  const offline = useSnapshot(connection).status === 'offline';
  const [editing, setEditing] = useState<PurchaseLine | 'new'>();
  const editable = order.completed_on === null && can('PurchaseEdit');
  const total = totalCost(order.lines);
  const add = editable && (
    <OnlineButton icon={Plus} onPress={() => setEditing('new')}>
      Add line
    </OnlineButton>
  );

  return (
    <Card title="Lines" actions={add} flush={order.lines.length > 0}>
      {order.lines.length === 0 ? (
        <Muted>Nothing is on this order yet.</Muted>
      ) : (
        <SimpleTable
          label="Order lines"
          rows={order.lines}
          keyOf={({ id }) => id}
          columns={[
            { header: 'Item', cell: (line) => <LineName line={line} products={products} linked /> },
            {
              header: 'Received',
              numeric: true,
              cell: ({ received, quantity }) =>
                `${formatCount(received)} of ${formatCount(quantity)}`,
            },
            can('CostView') && {
              header: 'Unit cost',
              numeric: true,
              optional: true,
              cell: ({ unit_cost }) => formatAmount(unit_cost, config.currency),
            },
            can('CostView') && {
              header: 'Total',
              numeric: true,
              optional: true,
              cell: (line) => formatAmount(totalCost([line]), config.currency),
            },
            editable && {
              header: 'Edit',
              numeric: true,
              cell: (line) => (
                <Button
                  variant="quiet"
                  icon={Pencil}
                  aria-label={`Edit ${line.name}`}
                  isDisabled={offline}
                  onPress={() => setEditing(line)}
                />
              ),
            },
          ]}
        />
      )}
      {total !== null && (
        <p className={styles.total}>
          Order total <strong>{formatAmount(total, config.currency)}</strong>
        </p>
      )}
      {editing && (
        <LineDialog
          order={order}
          products={products}
          line={editing === 'new' ? undefined : editing}
          onClose={() => setEditing(undefined)}
        />
      )}
    </Card>
  );
}
