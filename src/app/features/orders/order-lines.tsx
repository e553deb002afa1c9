import { Link } from '@tanstack/react-router';
import type { ReactNode } from 'react';
import { formatMoney, parseMoney, sumMoney } from '../../../domain/money.ts';
import { isUnlinked } from '../../../domain/orders/exceptions.ts';
import { isOpen } from '../../../domain/orders/status.ts';
import type { Order, OrderLine } from '../../../domain/wire/order.ts';
import type { Product } from '../../../domain/wire/product.ts';
import { readProducts } from '../../../offline/product-store.ts';
import { useApp, useMirror } from '../../data/context.tsx';
import { formatAmount, formatCount } from '../../format.ts';
import { Badge } from '../../ui/badge.tsx';
import { Card, Inline, Stack, TwoLines } from '../../ui/layout.tsx';
import { SimpleTable } from '../../ui/simple-table.tsx';
import { QuickViewButton } from '../quick-view/state.tsx';
import { LinkLineButton } from './order-buttons.tsx';
import styles from './orders.module.css';

export function OrderLines({ order }: { order: Order }): ReactNode {
  const { can, config } = useApp();
  const productIds = order.lines.flatMap((line) => line.product_id ?? []);
  const products = useMirror((db) => readProducts(db, productIds), [productIds.join()]);
  const productOf = (line: OrderLine): Product | undefined => products?.get(line.product_id ?? 0);
  const money = (amount: string | null | undefined): string => formatAmount(amount, order.currency);

  return (
    <Card title="Items" flush>
      <SimpleTable
        label="Items"
        rows={order.lines}
        keyOf={(line) => line.id}
        columns={[
          {
            header: 'Item',
            cell: (line) => <Item order={order} line={line} product={productOf(line)} />,
          },
          config.location_display.detail && {
            header: 'Location',
            cell: (line) => (
              <span className={styles.location}>{productOf(line)?.detail.location ?? '—'}</span>
            ),
          },
          {
            header: 'Qty',
            numeric: true,
            cell: (line) => <strong>{formatCount(line.quantity - line.cancelled)}</strong>,
          },
          can('ValueView') && {
            header: 'Price',
            numeric: true,
            optional: true,
            cell: (line) => money(line.price),
          },
          can('ValueView') && {
            header: 'Total',
            numeric: true,
            optional: true,
            cell: (line) => money(line.total),
          },
          {
            header: 'View',
            numeric: true,
            optional: true,
            cell: (line) =>
              line.product_id !== null &&
              can('ProductView') && (
                <QuickViewButton
                  subject={{ table: 'products', id: line.product_id }}
                  name={line.title}
                />
              ),
          },
        ]}
      />
      {can('ValueView') && (
        <dl className={styles.totals}>
          <dt>Subtotal</dt>
          <dd>{money(order.subtotal)}</dd>
          <dt>Shipping paid</dt>
          <dd>{money(order.detail.shippingPaid)}</dd>
          <dt>Total</dt>
          <dd>
            <strong>{money(totalOf(order))}</strong>
          </dd>
        </dl>
      )}
    </Card>
  );
}

function totalOf({ lines, detail }: Order): string {
  const amounts = [...lines.map((line) => line.total), detail.shippingPaid];
  return formatMoney(sumMoney(amounts.flatMap((amount) => parseMoney(amount ?? 0) ?? [])));
}

function Item({
  order,
  line,
  product,
}: {
  order: Order;
  line: OrderLine;
  product: Product | undefined;
}): ReactNode {
  const open = isOpen(order.status);
  const notes = [
    open && line.short && (
      <Badge key="short" tone="danger">
        Short of stock
      </Badge>
    ),
    line.virtual && <Badge key="virtual">Nothing to ship</Badge>,
    line.cancelled > 0 && <Badge key="cancelled">{line.cancelled} cancelled</Badge>,
    open && line.shipped > 0 && (
      <Badge key="shipped" tone="success">
        {line.shipped} already shipped
      </Badge>
    ),
    line.returned > 0 && (
      <Badge key="returned">
        {line.returned} returned, {line.restocked} restocked
      </Badge>
    ),
    isUnlinked(line) && (
      <Badge key="unlinked" tone="warning">
        Unknown SKU
      </Badge>
    ),
    isUnlinked(line) && <LinkLineButton key="link" order={order} line={line} />,
  ].filter(Boolean);

  return (
    <Stack gap={6}>
      <TwoLines second={product?.sku ?? line.sku}>
        {product ? (
          <Link to="/products/$product" params={{ product: String(product.id) }}>
            {line.title}
          </Link>
        ) : (
          line.title
        )}
      </TwoLines>
      {line.personalisation && <div className={styles.personalisation}>{line.personalisation}</div>}
      {product?.detail.shipNote && <strong>{product.detail.shipNote}</strong>}
      {notes.length > 0 && <Inline>{notes}</Inline>}
    </Stack>
  );
}
