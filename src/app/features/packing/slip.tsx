import type { ReactNode } from 'react';
import { sumOf } from '../../../domain/collections.ts';
import { addressLines } from '../../../domain/orders/address.ts';
import { cleanShippingMethod } from '../../../domain/orders/shipping-method.ts';
import { OrderStatus, PENDING_STATUSES } from '../../../domain/orders/status.ts';
import { slipCode } from '../../../domain/packing/codes.ts';
import {
  linesToPack,
  sortItems,
  type Item,
  type Products,
} from '../../../domain/packing/contents.ts';
import { letterheadOf } from '../../../domain/packing/letterhead.ts';
import type { Order } from '../../../domain/wire/order.ts';
import { useApp } from '../../data/context.tsx';
import { countOf, formatCount, formatDate } from '../../format.ts';
import { Barcode } from '../../ui/barcode.tsx';
import { cx } from '../../ui/class-names.ts';
import { recipientOf } from '../orders/parts.tsx';
import type { Paper } from './paper.tsx';
import sheets from './sheet.module.css';
import styles from './slip.module.css';

interface Props {
  order: Order;
  products: Products;
  paper: Paper;
  /** Those that have reached this device. */
  logos: readonly { id: number; dataUrl: string }[];
}

function stampFor({ status }: Order): string | undefined {
  if (status === OrderStatus.Cancelled) return 'Cancelled: do not ship';
  return PENDING_STATUSES.includes(status) ? 'On hold: do not ship' : undefined;
}

/** It goes in the box, so it shows no prices, flags or staff notes. */
export function Slip({ order, products, paper, logos }: Props): ReactNode {
  const { account, config, channels } = useApp();
  const head = letterheadOf(account.name, config, channels.get(order.channel));
  const logo = logos.find(({ id }) => id === head.logoId);
  const [shop, ...shopAddress] = head.sender;
  const { shippingAddress, shippingMethod, pickUp, giftMessage } = order.detail;
  const recipient = shippingAddress && !pickUp ? addressLines(shippingAddress, config.country) : [];
  const method = cleanShippingMethod(shippingMethod, config.shipping_method_rules);
  const ordered = formatDate(order.created_at, config.timezone);
  const stamp = stampFor(order);

  return (
    <article className={cx(sheets.sheet, styles.slip)} data-paper={paper}>
      <header>
        <div className={styles.sender}>
          {logo && <img src={logo.dataUrl} alt="Logo" />}
          <p>
            <strong>{shop}</strong>
            {shopAddress.map((line) => `\n${line}`)}
          </p>
        </div>
        <div className={styles.heading}>
          <h2>{head.title}</h2>
          <div className={styles.barcode}>
            <Barcode value={slipCode(order.id)} />
          </div>
        </div>
      </header>
      {stamp && <p className={styles.stamp}>{stamp}</p>}
      <div className={styles.facts}>
        <dl>
          <dt>Ship to</dt>
          <dd className={styles.recipient}>{recipient.join('\n') || recipientOf(order)}</dd>
        </dl>
        <dl>
          <dt>Order</dt>
          <dd>
            <strong>{order.number}</strong>
            {`\n${ordered}`}
            {method && `\n${method}`}
          </dd>
        </dl>
      </div>
      <SlipLines order={order} products={products}>
        {giftMessage && (
          <dl className={styles.gift}>
            <dt>Gift message</dt>
            <dd>{giftMessage}</dd>
          </dl>
        )}
        {head.customInfo && <p className={styles.info}>{head.customInfo}</p>}
        {head.footer && <p className={styles.footer}>{head.footer}</p>}
      </SlipLines>
    </article>
  );
}

interface LinesProps extends Pick<Props, 'order' | 'products'> {
  /** The closing words. They are part of the table so that they never get a page to themselves. */
  children: ReactNode;
}

function SlipLines({ order, products, children }: LinesProps): ReactNode {
  const { packing_sort, location_display } = useApp().config;
  const lines = sortItems(linesToPack(order, products), packing_sort);
  const located =
    location_display.detail &&
    lines.flatMap((line) => [line, ...line.parts]).some(({ location }) => location !== '');
  const units = sumOf(lines, ({ quantity }) => quantity);

  const row = (item: Item, personalisation?: string | null, packs?: number): ReactNode => (
    <tr key={item.key} className={packs === undefined ? undefined : styles.part}>
      <td className={sheets.quantity} data-several={item.quantity > 1 || undefined}>
        {packs === undefined && formatCount(item.quantity)}
      </td>
      <td>
        {packs !== undefined && `${formatCount(item.quantity * packs)} × `}
        <span className={styles.title}>{item.title}</span>{' '}
        <span className={styles.sku}>{item.sku}</span>
        {personalisation && <p className={sheets.note}>Personalised: {personalisation}</p>}
        {item.shipNote && <p className={sheets.note}>{item.shipNote}</p>}
      </td>
      {located && <td className={sheets.location}>{item.location}</td>}
    </tr>
  );

  return (
    <table>
      {/* A table's head is repeated on every page, so it names the order that a loose page belongs to. */}
      <thead>
        <tr>
          <th className={sheets.quantity}>Qty</th>
          <th>
            Order {order.number} · {countOf(units, 'item')}
          </th>
          {located && <th className={sheets.location}>Location</th>}
        </tr>
      </thead>
      {lines.map((line) => (
        <tbody key={line.line.id}>
          {row(line, line.line.personalisation)}
          {sortItems(line.parts, packing_sort).map((part) => row(part, null, line.quantity))}
        </tbody>
      ))}
      <tbody className={styles.closing}>
        <tr>
          <td colSpan={located ? 3 : 2}>{children}</td>
        </tr>
      </tbody>
    </table>
  );
}
