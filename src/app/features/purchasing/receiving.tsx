import { useRef, useState, type ReactNode } from 'react';
import { Input } from 'react-aria-components';
import { sumOf } from '../../../domain/collections.ts';
import type { PurchaseLine } from '../../../domain/wire/purchasing.ts';
import { countOf, formatCount } from '../../format.ts';
import { FormActions } from '../../forms/form.tsx';
import { Banner } from '../../ui/banner.tsx';
import { Button } from '../../ui/button.tsx';
import { Confirm } from '../../ui/confirm.tsx';
import { TextField } from '../../ui/fields.tsx';
import { Card } from '../../ui/layout.tsx';
import { SimpleTable } from '../../ui/simple-table.tsx';
import { useScanner } from '../../ui/use-scanner.ts';
import { arrivedIn, countedIn, excessIn, isCount, typedIn } from './delivery-draft.ts';
import { LineName, type OrderProps } from './order-lines.tsx';
import styles from './purchasing.module.css';
import { tallyOf, useReceiving, type Receipt } from './use-receiving.ts';

/** Counts a delivery by scan or by hand, then queues it as one receipt. */
export function Receiving({
  order,
  products,
  onClose,
}: OrderProps & { onClose: () => void }): ReactNode {
  const receipt = useReceiving({ order, products }, onClose);
  const { draft, step, feedback, scan } = receipt;
  const [code, setCode] = useState('');
  useScanner(scan);

  const arrived = arrivedIn(draft, order.lines);
  const units = sumOf(arrived, (line) => countedIn(draft, line));
  return (
    <Card
      title="Receive a delivery"
      actions={<Button onPress={receipt.fillOutstanding}>Everything arrived</Button>}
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
          help="Just scan: this field need not be selected. Each scan counts one unit. To take back a mistake, type a negative number below."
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
            cell: (line) => <ArrivedField line={line} receipt={receipt} />,
          },
        ]}
      />
      <div className={styles.padded}>
        <FormActions>
          <Button onPress={receipt.cancel}>Cancel</Button>
          <Button
            variant="primary"
            isDisabled={arrived.length === 0}
            isPending={step === 'saving'}
            onPress={receipt.submit}
          >
            {units < 0 ? 'Take back' : 'Receive'} {countOf(Math.abs(units), 'unit')}
          </Button>
        </FormActions>
      </div>
      {step === 'confirming' && (
        <Confirm
          title="Receive more than was ordered?"
          confirmLabel="Receive it all"
          onConfirm={receipt.save}
          onClose={receipt.backToCounting}
        >
          {excessIn(draft, order.lines)
            .map((line) => tallyOf(line, countedIn(draft, line)))
            .join(' ')}
        </Confirm>
      )}
    </Card>
  );
}

function ArrivedField({ line, receipt }: { line: PurchaseLine; receipt: Receipt }): ReactNode {
  const typedOnFocus = useRef('');
  const typed = typedIn(receipt.draft, line);
  return (
    <Input
      className={styles.count}
      aria-label={`Arrived: ${line.name}`}
      aria-invalid={!isCount(typed)}
      // A phone's number pad has no minus.
      inputMode={line.received > 0 ? 'text' : 'numeric'}
      autoComplete="off"
      placeholder="0"
      value={typed}
      onChange={({ target }) => receipt.type(line, target.value)}
      onFocus={({ target }) => (typedOnFocus.current = target.value)}
      onKeyDown={({ key, currentTarget }) => {
        if (key !== 'Enter') return;
        receipt.enter(line, typedOnFocus.current);
        currentTarget.blur();
      }}
    />
  );
}
