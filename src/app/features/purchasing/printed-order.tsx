import type { ReactNode } from 'react';
import { totalCost } from '../../../domain/purchasing/totals.ts';
import type { PurchaseOrder } from '../../../domain/wire/purchasing.ts';
import { useApp, useMirror } from '../../data/context.tsx';
import { formatAmount, formatCount, formatDay } from '../../format.ts';
import { Printout } from '../../ui/printout.tsx';
import { SimpleTable } from '../../ui/simple-table.tsx';
import styles from './printed-order.module.css';

function joined(parts: (string | null | undefined)[], separator = '\n'): string {
  return parts.filter(Boolean).join(separator);
}

/** The order as the vendor gets it. */
export function PrintedOrder({ order }: { order: PurchaseOrder }): ReactNode {
  const { account, config } = useApp();
  const vendor = useMirror((db) => db.vendors.get(order.vendor_id), [order.vendor_id]);
  const total = totalCost(order.lines);
  const { company, name, address, address2, city, state, postalCode, country, phone } =
    config.store_address;
  const blocks = {
    Vendor: joined([
      order.vendor_name,
      vendor?.contact,
      vendor?.address,
      vendor?.email,
      vendor?.phone,
    ]),
    'Deliver to': joined([
      joined([company, name]) || account.name,
      address,
      address2,
      joined([city, state, postalCode], ' '),
      country,
      phone,
    ]),
    Dates: joined([
      `Ordered ${formatDay(order.ordered_on)}`,
      order.expected_on && `Expected ${formatDay(order.expected_on)}`,
    ]),
  };

  return (
    <Printout>
      {' '}
      <article className={styles.sheet}>
        <header>
          <h2>Purchase order {order.po_number}</h2>
          <strong>{account.name}</strong>
        </header>
        <dl>
          {Object.entries(blocks).map(([label, text]) => (
            <div key={label}>
              <dt>{label}</dt>
              <dd>{text}</dd>
            </div>
          ))}
        </dl>
        <SimpleTable
          label="Items ordered"
          rows={order.lines}
          keyOf={({ id }) => id}
          columns={[
            { header: 'Code', cell: ({ code }) => code },
            { header: 'Item', cell: (line) => line.name },
            { header: 'Quantity', numeric: true, cell: ({ quantity }) => formatCount(quantity) },
            total !== null && {
              header: 'Unit cost',
              numeric: true,
              cell: ({ unit_cost }) => formatAmount(unit_cost, config.currency),
            },
            total !== null && {
              header: 'Amount',
              numeric: true,
              cell: (line) => formatAmount(totalCost([line]), config.currency),
            },
          ]}
        />
        {total !== null && (
          <strong className={styles.total}>Total {formatAmount(total, config.currency)}</strong>
        )}
        <p>{order.notes}</p>
      </article>
    </Printout>
  );
}
