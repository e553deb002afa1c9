import type { ReactNode } from 'react';
import type { CountedItem } from '../../../domain/packing/box.ts';
import { formatCount } from '../../format.ts';
import { Form, FormActions } from '../../forms/form.tsx';
import { wholeNumber } from '../../forms/rules.ts';
import { SubmitRow } from '../../forms/submit-row.tsx';
import { useForm } from '../../forms/use-form.ts';
import { Button } from '../../ui/button.tsx';
import { TextField } from '../../ui/fields.tsx';
import { Dialog } from '../../ui/overlays.tsx';

interface Props<Value> {
  onEnter: (value: Value) => void;
  onClose: () => void;
}

function entered<Value>(
  { onEnter, onClose }: Props<Value>,
  value: Value,
): Promise<{ success: true }> {
  onEnter(value);
  onClose();
  return Promise.resolve({ success: true });
}

/** For a label that will not scan. */
export function CodeDialog(props: Props<string>): ReactNode {
  const form = useForm({
    initial: { code: '' },
    fields: { code: { label: 'Order number, SKU or barcode', rules: 'required' } },
    onSubmit: ({ code }) => entered(props, code.trim()),
  });
  return (
    <Dialog title="Type a code" onClose={props.onClose}>
      <Form form={form} guarded={false}>
        <TextField {...form.field('code')} autoFocus autoComplete="off" />
        <SubmitRow>Enter</SubmitRow>
      </Form>
    </Dialog>
  );
}

/** For a line of two hundred screws. */
export function CountDialog({ item, ...props }: Props<number> & { item: CountedItem }): ReactNode {
  const needed = formatCount(item.quantity);
  const form = useForm({
    initial: { count: '' },
    fields: {
      count: {
        label: 'How many are in the box?',
        rules: 'required|min:0',
        check: (typed) =>
          wholeNumber(typed) ??
          (Number(typed) > item.quantity ? `The order needs only ${needed}.` : undefined),
      },
    },
    onSubmit: ({ count }) => entered(props, Number(count)),
  });
  return (
    <Dialog title={item.title} onClose={props.onClose}>
      <Form form={form} guarded={false}>
        <TextField {...form.field('count')} autoFocus autoComplete="off" inputMode="numeric" />
        <FormActions>
          <Button onPress={() => void entered(props, item.quantity)}>All {needed}</Button>
          <Button type="submit" variant="primary">
            Set count
          </Button>
        </FormActions>
      </Form>
    </Dialog>
  );
}
