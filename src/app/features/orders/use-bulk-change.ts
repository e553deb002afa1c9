import { useState } from 'react';
import { judgeMove } from '../../../domain/orders/moves.ts';
import { ORDER_STATUS_NAMES, type OrderStatus } from '../../../domain/orders/status.ts';
import type { Order } from '../../../domain/wire/order.ts';
import type { Rejection } from '../../../offline/device-db.ts';
import { api, explain } from '../../api/client.ts';
import { useApp } from '../../data/context.tsx';
import { countOf, formatCount } from '../../format.ts';
import { showToast } from '../../state/toasts.ts';
import { useMoveOrders } from './use-move-orders.ts';

interface Problem {
  order: Order;
  message: string;
}

interface Attempt {
  /** As in "3 of 5 orders released". */
  deed: string;
  orders: readonly Order[];
  problems: Problem[];
  /** For a queued move, whose refusals by the server come later. */
  queued?: { to: OrderStatus; earlierRejections: Set<string> };
}

export interface BulkChange {
  move: (to: OrderStatus, among?: readonly Order[]) => Promise<void>;
  release: () => Promise<void>;
  busy: boolean;
  /** Present while any order of the last change has been refused, here or by the server. */
  report: { summary: string; problems: Problem[] } | undefined;
  dismiss: () => void;
}

export function useBulkChange(orders: readonly Order[], onDone: () => void): BulkChange {
  const { rejections } = useApp();
  const moveOrders = useMoveOrders();
  const [attempt, setAttempt] = useState<Attempt>();
  const [busy, setBusy] = useState(false);

  async function move(to: OrderStatus, among = orders): Promise<void> {
    const problems = among.flatMap((order) => {
      const verdict = judgeMove(order, { from: order.status, to });
      return verdict.kind === 'refused' ? { order, message: verdict.message } : [];
    });
    const queued = { to, earlierRejections: new Set(rejections.map(({ id }) => id)) };
    if (!(await moveOrders(among, to))) return;
    setAttempt({ deed: `marked ${ORDER_STATUS_NAMES[to]}`, orders: among, problems, queued });
    onDone();
  }

  async function release(): Promise<void> {
    const problems: Problem[] = [];
    setBusy(true);
    for (const order of orders) {
      const result = await api('POST', `/api/orders/${order.id}/release`);
      if (!result.success) problems.push({ order, message: explain(result) });
    }
    setBusy(false);
    if (problems.length === 0) showToast(`${countOf(orders.length, 'order')} released.`);
    setAttempt({ deed: 'released', orders, problems });
    onDone();
  }

  return {
    move,
    release,
    busy,
    report: attempt && reportOn(attempt, rejections),
    dismiss: () => setAttempt(undefined),
  };
}

function reportOn(attempt: Attempt, rejections: readonly Rejection[]): BulkChange['report'] {
  const { deed, orders, queued } = attempt;
  const rejected = rejections.flatMap(({ id, command, message }) => {
    if (command.name !== 'order.setStatus' || command.args.to !== queued?.to) return [];
    const order = orders.find((each) => each.id === command.args.orderId);
    return order && !queued.earlierRejections.has(id) ? { order, message } : [];
  });
  const problems = [...attempt.problems, ...rejected];
  if (problems.length === 0) return undefined;
  const done = formatCount(orders.length - problems.length);
  return { summary: `${done} of ${countOf(orders.length, 'order')} ${deed}`, problems };
}
