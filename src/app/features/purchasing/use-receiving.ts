import { useState } from 'react';
import { outstanding, refusalOf } from '../../../domain/purchasing/delivery.ts';
import { matchScan } from '../../../domain/purchasing/scan.ts';
import { possibleScans } from '../../../domain/stock/count-entry.ts';
import type { PurchaseLine } from '../../../domain/wire/purchasing.ts';
import { useQueue } from '../../data/use-queue.ts';
import { formatCount } from '../../format.ts';
import { showToast } from '../../state/toasts.ts';
import { beep } from '../../ui/beep.ts';
import {
  countedIn,
  deliveryOf,
  isCount,
  rebased,
  typedIn,
  withTyped,
  type DeliveryDraft,
} from './delivery-draft.ts';
import type { OrderProps } from './order-lines.tsx';
import { useDeliveryDraft } from './use-delivery-draft.ts';

interface Feedback {
  tone: 'success' | 'warning' | 'danger';
  text: string;
}

type Step = 'counting' | 'confirming' | 'saving';

export interface Receipt {
  draft: DeliveryDraft;
  step: Step;
  feedback: Feedback | undefined;
  scan: (code: string) => void;
  type: (line: PurchaseLine, typed: string) => void;
  /** Ends a field's figure, or a scan that went into the field because it had the focus. */
  enter: (line: PurchaseLine, typedOnFocus: string) => void;
  fillOutstanding: () => void;
  cancel: () => void;
  /** Saves, unless something is wrong or an excess has to be confirmed first. */
  submit: () => void;
  save: () => Promise<void>;
  backToCounting: () => void;
}

/** "Mug: 3 of 12." */
export function tallyOf(line: PurchaseLine, count: number): string {
  return `${line.name}: ${formatCount(line.received + count)} of ${formatCount(line.quantity)}.`;
}

/** What scanning, typing and saving do to the order's delivery draft. */
export function useReceiving({ order, products }: OrderProps, onClose: () => void): Receipt {
  const queue = useQueue();
  const [draft, keep] = useDeliveryDraft(order.id);
  const [feedback, setFeedback] = useState<Feedback>();
  const [step, setStep] = useState<Step>('counting');
  const delivery = deliveryOf(draft, order.lines);

  function tell(tone: Feedback['tone'], text: string): void {
    beep(tone);
    setFeedback({ tone, text });
  }

  function scan(code: string, before = draft): void {
    if (step !== 'counting' || code.trim() === '') return;
    const isAwaited = (line: PurchaseLine): boolean => countedIn(before, line) < outstanding(line);
    const match = matchScan(code, order.lines, products, isAwaited);
    if (match.kind === 'unknown') return tell('danger', `${code} is not on this order.`);
    const { line } = match;
    if (match.kind === 'piece') {
      return tell(
        'danger',
        `Not counted: that is one piece of ${line.name}. Scan the vendor's code or type the number of whole units.`,
      );
    }
    const count = countedIn(before, line) + 1;
    keep(withTyped(before, line, String(count)));
    if (isAwaited(line)) tell('success', tallyOf(line, count));
    else tell('warning', `${tallyOf(line, count)} That is more than was ordered.`);
  }

  function enter(line: PurchaseLine, typedOnFocus: string): void {
    const typed = typedIn(draft, line);
    const found = possibleScans(typed.trim()).find(
      ({ code }) => matchScan(code, order.lines, products, () => true).kind !== 'unknown',
    );
    if (found) {
      const withoutCode = withTyped(draft, line, String(found.count ?? typedOnFocus));
      keep(withoutCode);
      scan(found.code, withoutCode);
    } else if (!isCount(typed)) {
      tell('danger', `${typed} is neither a whole number nor a code on this order.`);
    }
  }

  function fillOutstanding(): void {
    keep(
      order.lines.reduce(
        (filled, line) => withTyped(filled, line, String(outstanding(line))),
        draft,
      ),
    );
  }

  function close(): void {
    keep({});
    onClose();
  }

  function cancel(): void {
    if (delivery.lines.length > 0)
      showToast('The count was discarded.', { label: 'Undo', run: () => keep(draft) });
    close();
  }

  function submit(): void {
    const faulty = order.lines.find((line) => !isCount(typedIn(draft, line)));
    if (faulty) return tell('danger', `Enter a whole number for ${faulty.name}.`);
    const refusal = refusalOf(order, delivery);
    if (refusal?.code === 'order_changed') {
      // Having been told, the person may go on from the figures as they are now.
      keep(rebased(draft, order.lines));
      return tell('danger', `${refusal.message} Check that this is not the same delivery.`);
    }
    if (refusal)
      return tell('danger', Object.values(refusal.errors ?? {}).join(' ') || refusal.message);
    if (delivery.allowExcess) setStep('confirming');
    else void save();
  }

  async function save(): Promise<void> {
    setStep('saving');
    const args = { purchaseOrderId: order.id, ...delivery };
    const command = { name: 'purchaseOrder.receive', args } as const;
    if (await queue({ label: order.po_number, command })) {
      showToast(`Receipt saved for ${order.po_number}.`);
      close();
    } else setStep('counting');
  }

  return {
    draft,
    step,
    feedback,
    scan,
    type: (line, typed) => keep(withTyped(draft, line, typed)),
    enter,
    fillOutstanding,
    cancel,
    submit,
    save,
    backToCounting: () => setStep('counting'),
  };
}
