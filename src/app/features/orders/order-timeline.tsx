import type { ReactNode } from 'react';
import type { Order } from '../../../domain/wire/order.ts';
import { newUuid } from '../../../offline/uuid.ts';
import { useApp } from '../../data/context.tsx';
import { useQueue } from '../../data/use-queue.ts';
import { formatDateTime } from '../../format.ts';
import { Form } from '../../forms/form.tsx';
import { SubmitRow } from '../../forms/submit-row.tsx';
import { useForm } from '../../forms/use-form.ts';
import { TextField } from '../../ui/fields.tsx';
import { Card, TwoLines } from '../../ui/layout.tsx';
import styles from './orders.module.css';
import { StatusBadge } from './parts.tsx';
import { orderLabel } from './use-move-orders.ts';

/** Status changes, other deeds and notes together, newest first. */
export function OrderTimeline({ order }: { order: Order }): ReactNode {
  const { config } = useApp();
  const queue = useQueue();
  const form = useForm({
    initial: { content: '' },
    fields: { content: { label: 'Note', rules: 'required' } },
    onSubmit: async ({ content }) => ({
      success: await queue({
        label: orderLabel(order),
        command: {
          name: 'order.addNote',
          args: { orderId: order.id, client_id: newUuid(), content },
        },
      }),
    }),
  });

  const events = [
    ...order.history.map(({ status, author, at }) => ({
      at,
      author,
      body: <StatusBadge status={status} />,
    })),
    ...order.events.map(({ text, author, at }) => ({ at, author, body: text })),
    ...order.notes.map(({ content, author, created_at }) => ({
      at: created_at,
      author,
      body: <span className={styles.note}>{content}</span>,
    })),
  ]
    .sort((a, b) => a.at.localeCompare(b.at))
    .reverse();

  return (
    <Card title="Timeline">
      <Form form={form}>
        <TextField
          {...form.field('content')}
          rows={2}
          maxLength={5000}
          placeholder="Only your team sees this."
        />
        {form.dirty && <SubmitRow>Add note</SubmitRow>}
      </Form>
      <ol className={styles.timeline}>
        {events.map(({ at, author, body }, index) => (
          <li key={index}>
            <TwoLines second={`${author} · ${formatDateTime(at, config.timezone)}`}>
              {body}
            </TwoLines>
          </li>
        ))}
      </ol>
    </Card>
  );
}
