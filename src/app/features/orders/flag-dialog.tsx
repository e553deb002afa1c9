import type { ReactNode } from 'react';
import { FLAG_TYPE_NAMES, FlagType, SEARCH_TYPES } from '../../../domain/orders/flags.ts';
import type { Order } from '../../../domain/wire/order.ts';
import { useApp } from '../../data/context.tsx';
import { FieldRow, Form } from '../../forms/form.tsx';
import { SubmitRow } from '../../forms/submit-row.tsx';
import { useForm } from '../../forms/use-form.ts';
import { Checkbox, TextField } from '../../ui/fields.tsx';
import { Dialog } from '../../ui/overlays.tsx';
import { Choice } from '../settings/settings-card.tsx';
import { SEARCH_LABELS } from './order-flags.tsx';
import styles from './orders.module.css';
import { useDialogCall } from './use-dialog-call.ts';

const NEW_FLAG = { id: 0, name: '', type: FlagType.Warning as FlagType, note: '' };
const TYPES = Object.values(FlagType).map((type) => [type, FLAG_TYPE_NAMES[type]] as const);

export function FlagDialog({ order, onClose }: { order: Order; onClose: () => void }): ReactNode {
  const { flags } = useApp();
  const call = useDialogCall(onClose);
  const known = SEARCH_TYPES.filter((type) => order.hashes.some((hash) => hash.type === type));
  const form = useForm({
    force: true,
    initial: { ...NEW_FLAG, searches: known },
    fields: {
      id: { label: 'Flag' },
      name: { label: 'Flag name' },
      type: { label: 'Type' },
      note: { label: 'Note' },
      searches: {
        label: 'Match by',
        check: (chosen) => (chosen.length > 0 ? undefined : 'Choose at least one.'),
      },
    },
    onSubmit: ({ id, ...flag }) =>
      call('POST', '/api/recipients/flags', {
        ...flag,
        order_id: order.id,
        flag_id: id || undefined,
      }),
  });
  const searches = form.field('searches');

  function chooseFlag(chosen: number): void {
    const { id, name = '', type, note } = flags.find((flag) => flag.id === chosen) ?? NEW_FLAG;
    form.set({ id, name, type, note });
  }

  return (
    <Dialog title="Flag customer" onClose={onClose}>
      <Form form={form}>
        {flags.length > 0 && (
          <Choice
            {...form.field('id')}
            onChange={chooseFlag}
            choices={[[0, 'A new flag'], ...flags.map(({ id, name = '' }) => [id, name] as const)]}
          />
        )}
        <FieldRow>
          <TextField
            {...form.field('name')}
            maxLength={200}
            placeholder={`Buyer of order ${order.number}`}
            help="Kept when buyer data is erased."
          />
          <Choice
            {...form.field('type')}
            choices={TYPES}
            help={
              form.values.type === FlagType.Danger
                ? 'Holds their orders in Check.'
                : 'Shows on their orders.'
            }
          />
        </FieldRow>
        <TextField
          {...form.field('note')}
          rows={3}
          maxLength={2000}
          help="Everyone who packs can read it, so leave out personal details."
        />
        <fieldset className={styles.choices}>
          <legend>Match any order with the same</legend>
          {known.map((type) => (
            <Checkbox
              key={type}
              label={SEARCH_LABELS[type]}
              value={searches.value.includes(type)}
              onChange={(on) =>
                searches.onChange(
                  known.filter((each) => (each === type ? on : searches.value.includes(each))),
                )
              }
            />
          ))}
        </fieldset>
        {searches.error && (
          <span role="alert" className={styles.late}>
            {searches.error}
          </span>
        )}
        <SubmitRow needsNetwork isPending={form.submitting}>
          Save flag
        </SubmitRow>
      </Form>
    </Dialog>
  );
}
