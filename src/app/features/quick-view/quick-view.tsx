import { Link } from '@tanstack/react-router';
import { ExternalLink, GripVertical, X } from 'lucide-react';
import { useState, type ReactNode } from 'react';
import { useMove } from 'react-aria';
import type { Subject } from '../../../domain/sync/overlay.ts';
import { readOrders } from '../../../offline/mirror.ts';
import { readProducts } from '../../../offline/product-store.ts';
import { useApp, useMirror } from '../../data/context.tsx';
import { formatAmount, formatCount } from '../../format.ts';
import { openWindow } from '../../state/messages.ts';
import { Button } from '../../ui/button.tsx';
import { cx } from '../../ui/class-names.ts';
import { Item, ItemList } from '../../ui/item-list.tsx';
import { Facts, Figures, Muted, TwoLines } from '../../ui/layout.tsx';
import overlays from '../../ui/overlays.module.css';
import { OrderBadges, recipientOf } from '../orders/parts.tsx';
import styles from './quick-view.module.css';
import { showQuickView } from './state.tsx';

const START = { top: 50, left: 100 };
const WIDTHS = { products: 400, orders: 450 };
const KEY_STEP = 16;
/** How much of it always stays on the screen. */
const HANDLE_HEIGHT = 120;

const close = (): void => showQuickView(undefined);
const within = (value: number, highest: number): number => Math.max(0, Math.min(value, highest));

/** Stays above whichever screen is open until it is closed. Dragged by pointer or arrow keys. */
export function QuickView({ subject: { table, id } }: { subject: Subject }): ReactNode {
  const [place, setPlace] = useState(START);
  const width = Math.min(WIDTHS[table], innerWidth);
  const onScreen = ({ top, left }: typeof START): typeof START => ({
    top: within(top, innerHeight - HANDLE_HEIGHT),
    left: within(left, innerWidth - width),
  });

  const { moveProps } = useMove({
    onMove({ deltaX, deltaY, pointerType }) {
      const scale = pointerType === 'keyboard' ? KEY_STEP : 1;
      setPlace((last) => ({
        top: onScreen(last).top + deltaY * scale,
        left: onScreen(last).left + deltaX * scale,
      }));
    },
  });

  const { top, left } = onScreen(place);
  return (
    <aside
      aria-label="Quick view"
      className={cx(overlays.surface, styles.popup)}
      style={{ top, left, width, maxHeight: innerHeight - top - 12 }}
      onKeyDown={({ key }) => key === 'Escape' && close()}
    >
      <div className={styles.bar}>
        <button
          type="button"
          {...moveProps}
          className={styles.handle}
          aria-label="Move the quick view"
        >
          <GripVertical /> Quick view
        </button>
        <Button
          variant="quiet"
          icon={ExternalLink}
          aria-label="Open in a new tab"
          onPress={() => openWindow(`/${table}/${id}`)}
        />
        <Button variant="quiet" icon={X} aria-label="Close the quick view" onPress={close} />
      </div>
      <div className={overlays.dialog}>
        {table === 'orders' ? <OrderSummary id={id} /> : <ProductSummary id={id} />}
      </div>
    </aside>
  );
}

const GONE = <Muted>This is no longer on this device.</Muted>;

function OrderSummary({ id }: { id: number }): ReactNode {
  const orders = useMirror((db) => readOrders(db, [id]), [id]);
  const order = orders?.[0];
  if (!order) return orders && GONE;
  return (
    <>
      <TwoLines
        second={[recipientOf(order), order.detail.shippingMethod].filter(Boolean).join(' · ')}
      >
        <Link to="/orders/$id" params={{ id: String(id) }} onClick={close}>
          <strong>Order {order.number}</strong>
        </Link>
      </TwoLines>
      <OrderBadges order={order} />
      <ItemList>
        {order.lines.map((line) => (
          <Item key={line.id} title={line.title} detail={line.sku}>
            × {formatCount(line.quantity - line.cancelled)}
          </Item>
        ))}
      </ItemList>
    </>
  );
}

function ProductSummary({ id }: { id: number }): ReactNode {
  const { config, can } = useApp();
  const products = useMirror((db) => readProducts(db, [id]), [id]);
  const product = products?.get(id);
  if (!product) return products && GONE;
  return (
    <>
      <TwoLines second={[product.sku, product.detail.location].filter(Boolean).join(' · ')}>
        <Link to="/products/$product" params={{ product: String(id) }} onClick={close}>
          <strong>{product.title}</strong>
        </Link>
      </TwoLines>
      <Figures
        items={[
          ['Available', formatCount(product.quantity)],
          ['On hand', formatCount(product.on_hand)],
          ['Reserved', formatCount(product.reserved)],
        ]}
      />
      {can('PriceView') && (
        <Facts items={[['Price', formatAmount(product.price, config.currency)]]} />
      )}
    </>
  );
}
