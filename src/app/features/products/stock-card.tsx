import { useState, type ReactNode } from 'react';
import type { Command } from '../../../domain/wire/mutations.ts';
import type { Product } from '../../../domain/wire/product.ts';
import { serverNow } from '../../../offline/outbox.ts';
import { useApp } from '../../data/context.tsx';
import { useQueue } from '../../data/use-queue.ts';
import { formatCount } from '../../format.ts';
import { Form } from '../../forms/form.tsx';
import { wholeNumber } from '../../forms/rules.ts';
import { SubmitRow } from '../../forms/submit-row.tsx';
import { useForm } from '../../forms/use-form.ts';
import { Button } from '../../ui/button.tsx';
import { TextField } from '../../ui/fields.tsx';
import { Card, Figures } from '../../ui/layout.tsx';
import { Dialog } from '../../ui/overlays.tsx';

export function StockCard({ product }: { product: Product }): ReactNode {
  const { can } = useApp();
  const queue = useQueue();
  const [dialog, setDialog] = useState<'adjust' | 'count'>();
  if (product.components.length > 0) {
    return (
      <Card title="Stock">
        <Figures items={[['Its components can make', formatCount(product.quantity)]]} />
      </Card>
    );
  }

  const onClose = (): void => setDialog(undefined);
  async function save(command: Command): Promise<{ success: boolean }> {
    const success = await queue({ label: product.sku, command });
    if (success) onClose();
    return { success };
  }

  const actions = can('QuantityEdit') && (
    <>
      <Button onPress={() => setDialog('adjust')}>Adjust</Button>
      <Button onPress={() => setDialog('count')}>Count</Button>
    </>
  );
  return (
    <Card title="Stock" actions={actions}>
      <Figures
        items={[
          ['Available', formatCount(product.quantity)],
          ['On hand', formatCount(product.on_hand)],
          ['Reserved', formatCount(product.reserved)],
          ['Incoming', formatCount(product.incoming)],
        ]}
      />
      {dialog === 'adjust' && <AdjustDialog productId={product.id} save={save} onClose={onClose} />}
      {dialog === 'count' && <CountDialog productId={product.id} save={save} onClose={onClose} />}
    </Card>
  );
}

interface DialogProps {
  productId: number;
  save: (command: Command) => Promise<{ success: boolean }>;
  onClose: () => void;
}

function AdjustDialog({ productId, save, onClose }: DialogProps): ReactNode {
  const form = useForm({
    initial: { delta: '', reason: '' },
    fields: {
      delta: {
        label: 'Change',
        rules: 'required',
        check: (value) =>
          wholeNumber(value) ?? (Number(value) === 0 ? 'Enter a number other than 0.' : undefined),
      },
      reason: { label: 'Reason' },
    },
    onSubmit: ({ delta, reason }) =>
      save({ name: 'stock.adjust', args: { productId, delta: Number(delta), reason } }),
  });
  return (
    <Dialog title="Adjust stock" onClose={onClose}>
      <Form form={form}>
        <TextField
          {...form.field('delta')}
          help="5 adds five units, -2 takes two away."
          autoComplete="off"
          autoFocus
        />
        <TextField
          {...form.field('reason')}
          maxLength={500}
          placeholder="Damaged, found, sample…"
        />
        <SubmitRow>Adjust stock</SubmitRow>
      </Form>
    </Dialog>
  );
}

function CountDialog({ productId, save, onClose }: DialogProps): ReactNode {
  const { db } = useApp().workspace;
  const form = useForm({
    initial: { count: '' },
    fields: { count: { label: 'Units on the shelf', rules: 'required|min:0', check: wholeNumber } },
    onSubmit: async ({ count }) =>
      save({
        name: 'stock.count',
        args: { productId, count: Number(count), countedAt: await serverNow(db, () => new Date()) },
      }),
  });
  return (
    <Dialog title="Count stock" onClose={onClose}>
      <Form form={form}>
        <TextField
          {...form.field('count')}
          inputMode="numeric"
          help="Leave out the boxes of Packed orders: they are added for you. Count those of cancelled orders."
          autoComplete="off"
          autoFocus
        />
        <SubmitRow>Save count</SubmitRow>
      </Form>
    </Dialog>
  );
}
