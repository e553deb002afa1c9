import { useRef, useState, type ReactNode } from 'react';
import { Input } from 'react-aria-components';
import { sumOf } from '../../../domain/collections.ts';
import { outstanding, refusalOf } from '../../../domain/purchasing/delivery.ts';
import { matchScan } from '../../../domain/purchasing/scan.ts';
import { possibleScans } from '../../../domain/stock/count-entry.ts';
import type { Delivery, PurchaseLine } from '../../../domain/wire/purchasing.ts';
import { useQueue } from '../../data/use-queue.ts';
import { countOf, formatCount } from '../../format.ts';
import { FormActions } from '../../forms/form.tsx';
import { showToast } from '../../state/toasts.ts';
import { Banner } from '../../ui/banner.tsx';
import { beep } from '../../ui/beep.ts';
import { Button } from '../../ui/button.tsx';
import { Confirm } from '../../ui/confirm.tsx';
import { TextField } from '../../ui/fields.tsx';
import { Card } from '../../ui/layout.tsx';
import { SimpleTable } from '../../ui/simple-table.tsx';
import { useScanner } from '../../ui/use-scanner.ts';
import { LineName, type OrderProps } from './order-lines.tsx';
import styles from './purchasing.module.css';
import { useDeliveryDraft, type DeliveryDraft } from './use-delivery-draft.ts';

interface Feedback {
  tone: 'success' | 'warning' | 'danger';
  text: string;
}

const isCount = (typed: string): boolean => /^(-?\d{1,6})?$/.test(typed.trim());

function countedIn(draft: DeliveryDraft, { id }: PurchaseLine): number {
  const typed = draft[id]?.typed ?? '';
  return isCount(typed) ? Number(typed) : 0;
}

function withTyped(
  draft: DeliveryDraft,
  { id, received }: PurchaseLine,
  typed: string,
): DeliveryDraft {
  return { ...draft, [id]: { receivedBefore: received, ...draft[id], typed } };
}

/** Counts a delivery by scan or by hand, then queues it as one receipt. */
export function Receiving({
  order,
  products,
  onClose,
}: OrderProps & { onClose: () => void }): ReactNode {
  const queue = useQueue();
  const [tallies, setTallies] = useDeliveryDraft(order.id);
  const typedOnFocus = useRef('');
  const [code, setCode] = useState('');
  const [feedback, setFeedback] = useState<Feedback>();
  const [step, setStep] = useState<'counting' | 'confirming' | 'saving'>('counting');

  const typedFor = ({ id }: PurchaseLine): string => tallies[id]?.typed ?? '';
  const counted = (line: PurchaseLine): number => countedIn(tallies, line);
  const arrived = order.lines.filter((line) => counted(line) !== 0);
  const excess = arrived.filter((line) => counted(line) > outstanding(line));
  const delivery: Delivery = {
    lines: arrived.map((line) => ({
      lineId: line.id,
      quantity: counted(line),
      receivedBefore: tallies[line.id]?.receivedBefore ?? line.received,
    })),
    allowExcess: excess.length > 0,
  };

  function tell(tone: Feedback['tone'], text: string): void {
    beep(tone);
    setFeedback({ tone, text });
  }

  function scan(scanned: string, draft = tallies): void {
    if (step !== 'counting' || scanned.trim() === '') return;
    const match = matchScan(
      scanned,
      order.lines,
      products,
      (line) => countedIn(draft, line) < outstanding(line),
    );
    if (match.kind === 'unknown') return tell('danger', `${scanned} is not on this order.`);
    const { line } = match;
    if (match.kind === 'piece') {
      return tell(
        'danger',
        `Not counted: that is one piece of ${line.name}. Scan the vendor's code or type the number of whole units.`,
      );
    }
    const count = countedIn(draft, line) + 1;
    const figure = `${line.name}: ${formatCount(line.received + count)} of ${formatCount(line.quantity)}.`;
    setTallies(withTyped(draft, line, String(count)));
    if (count > outstanding(line)) tell('warning', `${figure} That is more than was ordered.`);
    else tell('success', figure);
  }
  useScanner(scan);

  /** Enter ends a field's figure, or a scan that went into the field because it had the focus. */
  function enter(line: PurchaseLine): void {
    const found = possibleScans(typedFor(line).trim()).find(
      (each) => matchScan(each.code, order.lines, products, () => true).kind !== 'unknown',
    );
    if (!found) {
      if (isCount(typedFor(line))) return;
      return tell(
        'danger',
        `${typedFor(line)} is neither a whole number nor a code on this order.`,
      );
    }
    const draft = withTyped(tallies, line, String(found.count ?? typedOnFocus.current));
    setTallies(draft);
    scan(found.code, draft);
  }

  function fillOutstanding(): void {
    setTallies(
      order.lines.reduce(
        (draft, line) => withTyped(draft, line, String(outstanding(line))),
        tallies,
      ),
    );
  }

  function close(): void {
    setTallies({});
    onClose();
  }

  function cancel(): void {
    if (arrived.length > 0)
      showToast('The count was discarded.', { label: 'Undo', run: () => setTallies(tallies) });
    close();
  }

  function check(): void {
    const faulty = order.lines.find((line) => !isCount(typedFor(line)));
    if (faulty) return tell('danger', `Enter a whole number for ${faulty.name}.`);
    const refusal = refusalOf(order, delivery);
    if (refusal?.code === 'order_changed') {
      // Having been told, the person may go on from the figures as they are now.
      setTallies(
        Object.fromEntries(
          arrived.map((line) => [
            line.id,
            { typed: typedFor(line), receivedBefore: line.received },
          ]),
        ),
      );
      return tell('danger', `${refusal.message} Check that this is not the same delivery.`);
    }
    if (refusal)
      return tell('danger', Object.values(refusal.errors ?? {}).join(' ') || refusal.message);
    if (excess.length > 0) setStep('confirming');
    else void save();
  }

  async function save(): Promise<void> {
    setStep('saving');
    const args = { purchaseOrderId: order.id, ...delivery };
    if (
      !(await queue({ label: order.po_number, command: { name: 'purchaseOrder.receive', args } }))
    ) {
      setStep('counting');
      return;
    }
    showToast(`Receipt saved for ${order.po_number}.`);
    close();
  }

  const units = sumOf(arrived, counted);
  return (
    <Card
      title="Receive a delivery"
      actions={<Button onPress={fillOutstanding}>Everything arrived</Button>}
      flush
    >
      <form
        className={styles.padded}
        onSubmit={(event) => {
          event.preventDefault();
          scan(code);
          setCode('');
        }}
      >
        <TextField
          label="Barcode, SKU or vendor code"
          help="Just scan: this field need not be selected. Each scan counts one unit."
          value={code}
          onChange={setCode}
          autoComplete="off"
        />
        {feedback && <Banner tone={feedback.tone} title={feedback.text} />}
      </form>
      <SimpleTable
        label="Lines to receive"
        rows={order.lines}
        keyOf={({ id }) => id}
        columns={[
          { header: 'Item', cell: (line) => <LineName line={line} products={products} /> },
          {
            header: 'So far',
            numeric: true,
            cell: ({ received, quantity }) =>
              `${formatCount(received)} of ${formatCount(quantity)}`,
          },
          {
            header: 'Arrived now',
            numeric: true,
            cell: (line) => (
              <Input
                className={styles.count}
                aria-label={`Arrived: ${line.name}`}
                aria-invalid={!isCount(typedFor(line))}
                inputMode="numeric"
                autoComplete="off"
                placeholder="0"
                value={typedFor(line)}
                onChange={({ target }) => setTallies(withTyped(tallies, line, target.value))}
                onFocus={({ target }) => (typedOnFocus.current = target.value)}
                onKeyDown={({ key, currentTarget }) => {
                  if (key !== 'Enter') return;
                  enter(line);
                  currentTarget.blur();
                }}
              />
            ),
          },
        ]}
      />
      <div className={styles.padded}>
        <FormActions>
          <Button onPress={cancel}>Cancel</Button>
          <Button
            variant="primary"
            isDisabled={arrived.length === 0}
            isPending={step === 'saving'}
            onPress={check}
          >
            {units < 0 ? 'Take back' : 'Receive'} {countOf(Math.abs(units), 'unit')}
          </Button>
        </FormActions>
      </div>
      {step === 'confirming' && (
        <Confirm
          title="Receive more than was ordered?"
          confirmLabel="Receive it all"
          onConfirm={save}
          onClose={() => setStep('counting')}
        >
          {excess
            .map(
              (line) =>
                `${line.name}: ${formatCount(line.received + counted(line))} of ${formatCount(line.quantity)}.`,
            )
            .join(' ')}
        </Confirm>
      )}
    </Card>
  );
}
