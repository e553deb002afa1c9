import { Link } from '@tanstack/react-router';
import { Receipt } from 'lucide-react';
import { useState, type ReactNode } from 'react';
import type { Cell } from '../../../domain/files/csv.ts';
import type { Payment } from '../../../domain/wire/shipping.ts';
import { allPages } from '../../api/all-pages.ts';
import { useApp } from '../../data/context.tsx';
import { formatDateTime } from '../../format.ts';
import { Button } from '../../ui/button.tsx';
import { Card, EmptyState, Inline, Muted, Stack } from '../../ui/layout.tsx';
import { SimpleTable } from '../../ui/simple-table.tsx';
import { ExportButton } from '../export/export-button.tsx';
import { PAYMENT_STATUSES, PaymentStatus } from './payment-status.tsx';
import { DecideButton } from './unsettled.tsx';
import { formatPostage } from './use-postage.ts';

const FIRST_ROWS = 20;

/** As it changes the balance. */
function signedAmount({ kind, amount }: Payment): string {
  return kind === 'label' ? `-${amount}` : amount;
}

async function exportRows(): Promise<Cell[][]> {
  const payments = await allPages<Payment>('/api/shipping/payments', 'payments');
  return [
    ['Date', 'Kind', 'Description', 'Order', 'By', 'Status', 'Amount (USD)'],
    ...payments.map((payment) => [
      payment.created_at,
      payment.kind,
      payment.description,
      payment.order?.number,
      payment.author,
      PAYMENT_STATUSES[payment.status][0],
      signedAmount(payment),
    ]),
  ];
}

export function Statement({
  payments,
  onChange,
}: {
  payments: Payment[];
  onChange: () => void;
}): ReactNode {
  const [showsAll, setShowsAll] = useState(false);
  if (payments.length === 0)
    return (
      <Card title="Statement">
        <EmptyState icon={Receipt} title="Nothing yet">
          Every label, top-up and refund will be listed here.
        </EmptyState>
      </Card>
    );

  const actions = (
    <Inline>
      {!showsAll && payments.length > FIRST_ROWS && (
        <Button onPress={() => setShowsAll(true)}>Show more</Button>
      )}
      <ExportButton fileName="postage.csv" rows={exportRows} />
    </Inline>
  );
  return (
    <Card title="Statement" flush actions={actions}>
      <SimpleTable
        label="Statement"
        rows={showsAll ? payments : payments.slice(0, FIRST_ROWS)}
        keyOf={({ id }) => id}
        columns={[
          {
            header: 'Payment',
            cell: (payment) => <Description payment={payment} onChange={onChange} />,
          },
          {
            header: 'Amount',
            numeric: true,
            cell(payment) {
              const text = formatPostage(signedAmount(payment));
              return payment.status === 'failed' ? <s>{text}</s> : text;
            },
          },
        ]}
      />
    </Card>
  );
}

function Description({ payment, onChange }: { payment: Payment; onChange: () => void }): ReactNode {
  const { can, config } = useApp();
  const { description, created_at, author, order, message, status } = payment;
  return (
    <Stack gap={2}>
      <span style={{ overflowWrap: 'anywhere' }}>{description}</span>
      {order && !can('OrderView') && <span>Order {order.number}</span>}
      {order && can('OrderView') && (
        <Link to="/orders/$id" params={{ id: String(order.id) }}>
          Order {order.number}
        </Link>
      )}
      <Muted>
        {[formatDateTime(created_at, config.timezone), author, message].filter(Boolean).join(' · ')}
      </Muted>
      {status !== 'done' && (
        <Inline>
          <PaymentStatus status={status} />
          {status === 'pending' && can('ShippingConfig') && (
            <DecideButton payment={payment} onChange={onChange} label="Update" />
          )}
        </Inline>
      )}
    </Stack>
  );
}
