import { Link } from '@tanstack/react-router';
import { useState, type ReactNode } from 'react';
import { subjectOf } from '../../../domain/sync/overlay.ts';
import type { OutboxEntry, Rejection } from '../../../offline/device-db.ts';
import { readOrders } from '../../../offline/mirror.ts';
import { discardEntry, QUEUED, setEntryState } from '../../../offline/outbox.ts';
import { useApp, useMirror } from '../../data/context.tsx';
import { useQueue } from '../../data/use-queue.ts';
import { Button } from '../../ui/button.tsx';
import { Confirm } from '../../ui/confirm.tsx';
import { Inline, Muted } from '../../ui/layout.tsx';
import { itemsSummary, recipientOf } from '../orders/parts.tsx';
import { adviceForBox } from '../packing/box-advice.ts';
import { adviceFor, describeCommand, mayHaveLeft, refusedBox } from './describe-change.ts';
import styles from './sync.module.css';

interface ChangeProps {
  change: OutboxEntry | Rejection;
  onOpen?: () => void;
  children?: ReactNode;
}

function SubjectLink({ change, onOpen }: ChangeProps): ReactNode {
  const { table, id } = subjectOf(change.command);
  const link = { onClick: onOpen, children: <strong>{change.label}</strong> };
  switch (table) {
    case 'orders':
      return <Link {...link} to="/orders/$id" params={{ id: String(id) }} />;
    case 'products':
      return <Link {...link} to="/products/$product" params={{ product: String(id) }} />;
    case 'purchaseOrders':
      return <Link {...link} to="/products/purchase-orders/$id" params={{ id: String(id) }} />;
  }
}

export function ChangeItem({ change, onOpen, children }: ChangeProps): ReactNode {
  return (
    <li className={styles.change}>
      <div>
        <SubjectLink change={change} onOpen={onOpen} />{' '}
        <Muted>{describeCommand(change.command)}</Muted>
      </div>
      {children}
    </li>
  );
}

export function RejectedItem({
  rejection,
  onOpen,
}: {
  rejection: Rejection;
  onOpen?: () => void;
}): ReactNode {
  const { db } = useApp().workspace;
  const boxId = refusedBox(rejection);
  const order = useMirror(
    async (mirror) => (await readOrders(mirror, boxId ? [boxId] : []))[0],
    [boxId],
  );
  const queue = useQueue();
  const dismiss = (): Promise<void> => db.rejections.delete(rejection.id);

  async function confirmLeft(): Promise<void> {
    if (rejection.command.name !== 'order.setStatus') return;
    const { orderId, parcel } = rejection.command.args;
    const args = { orderId, parcel };
    if (await queue({ label: rejection.label, command: { name: 'order.confirmLeft', args } }))
      await dismiss();
  }

  return (
    <ChangeItem change={rejection} onOpen={onOpen}>
      <p>
        {rejection.message}{' '}
        <strong>{(order && adviceForBox(order)) ?? adviceFor(rejection)}</strong>
      </p>
      {order && (
        <Muted>
          {recipientOf(order)}: {itemsSummary(order)}
        </Muted>
      )}
      <Inline>
        {mayHaveLeft(rejection) && (
          <Button onPress={() => void confirmLeft()}>It already left</Button>
        )}
        <Button onPress={() => void dismiss()}>Dismiss</Button>
      </Inline>
    </ChangeItem>
  );
}

export function StuckItem({
  entry,
  message,
  onOpen,
}: {
  entry: OutboxEntry;
  message: string;
  onOpen: () => void;
}): ReactNode {
  const { db, syncNow } = useApp().workspace;
  const [discarding, setDiscarding] = useState(false);

  return (
    <ChangeItem change={entry} onOpen={onOpen}>
      <p>Stuck: the server could not take this change. {message}</p>
      <Inline>
        <Button onPress={() => void setEntryState(db, entry.id, QUEUED).then(syncNow)}>
          Retry
        </Button>
        <Button variant="danger" onPress={() => setDiscarding(true)}>
          Discard
        </Button>
      </Inline>
      {discarding && (
        <Confirm
          title="Discard this change?"
          confirmLabel="Discard change"
          onConfirm={() => discardEntry(db, entry.id).then(syncNow)}
          onClose={() => setDiscarding(false)}
        >
          "{describeCommand(entry.command)}" for {entry.label} will never reach the server.
        </Confirm>
      )}
    </ChangeItem>
  );
}
