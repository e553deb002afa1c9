import { useState, type ReactNode } from 'react';
import { sumOf } from '../../../domain/collections.ts';
import { OrderStatus } from '../../../domain/orders/status.ts';
import type { Order, OrderLine } from '../../../domain/wire/order.ts';
import { failure, type Result } from '../../api/client.ts';
import { OnlineButton } from '../../api/server-button.tsx';
import { FieldRow, Form, FormActions } from '../../forms/form.tsx';
import { useForm, type FormState } from '../../forms/use-form.ts';
import { TextField } from '../../ui/fields.tsx';
import { Muted, Stack, TwoLines } from '../../ui/layout.tsx';
import { Dialog } from '../../ui/overlays.tsx';
import { useDialogCall } from './use-dialog-call.ts';

interface Props {
  order: Order;
  onClose: () => void;
}

export const returnable = (line: OrderLine): number => line.shipped - line.returned;
export const unshipped = (line: OrderLine): number =>
  Math.max(0, line.quantity - line.cancelled - line.shipped);

export function ReturnDialog({ order, onClose }: Props): ReactNode {
  const call = useDialogCall(onClose);
  return (
    <Dialog title="Record a return" onClose={onClose}>
      <Muted>
        Restocked units go back on sale, and scrapped ones do not. Refund the buyer on the channel.
      </Muted>
      <UnitsForm
        order={order}
        kinds={['Restock', 'Scrap']}
        limit={returnable}
        limitText="can come back"
        submitLabel="Record return"
        send={(units) => {
          const lines = units.map(({ line, kind, quantity }) => ({
            line_id: line.id,
            quantity,
            before: line.returned,
            restock: kind === 'Restock',
          }));
          return call('POST', `/api/orders/${order.id}/returns`, { lines }, 'Return recorded.');
        }}
      />
    </Dialog>
  );
}

export function PartShipmentDialog({ order, onClose }: Props): ReactNode {
  const call = useDialogCall(onClose);
  return (
    <Dialog title="Ship part of the order" onClose={onClose}>
      <Muted>The rest stays reserved, and the order stays Ready until its last unit ships.</Muted>
      <UnitsForm
        order={order}
        kinds={['Ship now']}
        limit={unshipped}
        limitText="left to ship"
        submitLabel="Ship units"
        send={(units) =>
          call('POST', `/api/orders/${order.id}/shipments`, shipmentOf(units), 'Shipment recorded.')
        }
      />
    </Dialog>
  );
}

export function UndoShipmentDialog({ order, onClose }: Props): ReactNode {
  const call = useDialogCall(onClose);
  return (
    <Dialog title="Undo a part shipment" onClose={onClose}>
      <Muted>
        For units that never left. They are reserved for this order again, and go back on hand
        unless they have been counted since.
        {order.status === OrderStatus.Packed && ' Its box lacks them, so it goes back to Ready.'}
      </Muted>
      <UnitsForm
        order={order}
        kinds={['Not shipped']}
        limit={returnable}
        limitText="recorded as shipped"
        submitLabel="Undo shipment"
        send={(units) =>
          call(
            'POST',
            `/api/orders/${order.id}/shipments/undo`,
            shipmentOf(units),
            'Shipment undone.',
          )
        }
      />
    </Dialog>
  );
}

function shipmentOf(units: { line: OrderLine; quantity: number }[]): object {
  return {
    lines: units.map(({ line, quantity }) => ({
      line_id: line.id,
      quantity,
      before: line.shipped,
    })),
  };
}

interface UnitsFormProps {
  order: Order;
  /** Each line gets a field for each of these. Together they may not pass its limit. */
  kinds: string[];
  limit: (line: OrderLine) => number;
  limitText: string;
  submitLabel: string;
  /** Each line is as the dialog opened, so that sending again after a lost answer is refused. */
  send: (units: { line: OrderLine; kind: string; quantity: number }[]) => Promise<Result<object>>;
}

function UnitsForm({
  order,
  kinds,
  limit,
  limitText,
  submitLabel,
  send,
}: UnitsFormProps): ReactNode {
  const [lines] = useState(order.lines.filter((line) => limit(line) > 0));
  const cells = lines.flatMap((line) =>
    kinds.map((kind) => ({ line, kind, name: `${line.id} ${kind}` })),
  );

  function problemWith(line: OrderLine, text: string): string | undefined {
    if (!/^\d{0,7}$/.test(text.trim())) return 'Enter a whole number.';
    const total = sumOf(kinds, (kind) => Number(form.values[`${line.id} ${kind}`]));
    return text !== '' && total > limit(line) ? `Only ${limit(line)} ${limitText}.` : undefined;
  }

  const form: FormState<Record<string, string>> = useForm({
    force: true,
    initial: Object.fromEntries(cells.map(({ name }) => [name, ''])),
    fields: Object.fromEntries(
      cells.map(({ line, kind, name }) => [
        name,
        { label: kind, check: (text: string) => problemWith(line, text) },
      ]),
    ),
    onSubmit(values) {
      const units = cells
        .map(({ line, kind, name }) => ({ line, kind, quantity: Number(values[name]) }))
        .filter(({ quantity }) => quantity > 0);
      return units.length > 0
        ? send(units)
        : Promise.resolve(failure('Enter how many units of at least one item.'));
    },
  });

  return (
    <Form form={form}>
      {lines.map((line) => (
        <div key={line.id} role="group" aria-label={line.title}>
          <Stack gap={8}>
            <TwoLines
              second={[line.sku, `${limit(line)} ${limitText}`].filter(Boolean).join(' · ')}
            >
              <strong>{line.title}</strong>
            </TwoLines>
            <FieldRow>
              {kinds.map((kind) => (
                <TextField
                  key={kind}
                  {...form.field(`${line.id} ${kind}`)}
                  inputMode="numeric"
                  placeholder="0"
                  autoFocus={line === lines[0] && kind === kinds[0]}
                  autoComplete="off"
                />
              ))}
            </FieldRow>
          </Stack>
        </div>
      ))}
      <FormActions>
        <OnlineButton type="submit" variant="primary" isPending={form.submitting}>
          {submitLabel}
        </OnlineButton>
      </FormActions>
    </Form>
  );
}
