import { useState, type ReactNode } from 'react';
import type { Payment } from '../../../domain/wire/shipping.ts';
import { api } from '../../api/client.ts';
import { OnlineButton, ServerButton } from '../../api/server-button.tsx';
import { useApp } from '../../data/context.tsx';
import { formatDateTime } from '../../format.ts';
import { Form } from '../../forms/form.tsx';
import { SubmitRow } from '../../forms/submit-row.tsx';
import { useForm } from '../../forms/use-form.ts';
import { Banner } from '../../ui/banner.tsx';
import { TextField } from '../../ui/fields.tsx';
import { Inline, Stack } from '../../ui/layout.tsx';
import { OptionList } from '../../ui/option-list.tsx';
import { Dialog } from '../../ui/overlays.tsx';
import { formatPostage } from './use-postage.ts';

interface Props {
  payment: Payment;
  onChange: () => void;
}

function nameOf({ description, amount, order }: Payment): string {
  return `${description}, ${formatPostage(amount)}${order ? `, for order ${order.number}` : ''}`;
}

/** A payment whose outcome is not known, and what can be done about it. */
export function Unsettled({ payment, onChange }: Props): ReactNode {
  const mayDecide = useApp().can('ShippingConfig');
  if (payment.status === 'sending')
    return (
      <Banner tone="info" title={`Waiting for the provider: ${nameOf(payment)}`}>
        {payment.message} Packhouse is finding out what happened, and will not pay twice.
      </Banner>
    );
  return (
    <Banner tone="danger" title={`Did this go through? ${nameOf(payment)}`}>
      <Stack gap={8}>
        <span>
          {payment.message} {!mayDecide && 'Ask someone who manages the postage account.'}
        </span>
        {mayDecide && (
          <Inline>
            <DecideButton payment={payment} onChange={onChange} label="Say what happened" />
            <ServerButton
              call={() => api('POST', `/api/shipping/payments/${payment.id}/check`)}
              onSuccess={onChange}
            >
              Ask the provider again
            </ServerButton>
          </Inline>
        )}
      </Stack>
    </Banner>
  );
}

export function DecideButton({ label, ...props }: Props & { label: string }): ReactNode {
  const [open, setOpen] = useState(false);
  return (
    <>
      <OnlineButton onPress={() => setOpen(true)}>{label}</OnlineButton>
      {open && <DecideDialog {...props} onClose={() => setOpen(false)} />}
    </>
  );
}

function answersFor({ kind, status }: Payment): [yes: string, no: string] {
  if (status === 'pending') return ['The refund has come', 'The refund was denied'];
  if (kind === 'refund') return ['The label is cancelled', 'The label still stands'];
  return ['It was charged', 'It was not charged'];
}

function DecideDialog({ payment, onChange, onClose }: Props & { onClose: () => void }): ReactNode {
  const { timezone } = useApp().config;
  const [yes, no] = answersFor(payment);
  const form = useForm({
    initial: { answer: '', trackingNumber: '' },
    fields: { answer: { label: 'Answer' }, trackingNumber: { label: 'Tracking number' } },
    async onSubmit({ answer, trackingNumber }) {
      const body = { happened: answer === yes, trackingNumber };
      const result = await api('PUT', `/api/shipping/payments/${payment.id}`, body);
      onChange();
      if (result.success) onClose();
      return result;
    },
  });
  const { answer } = form.values;

  return (
    <Dialog title="What does the provider show?" onClose={onClose}>
      <Form form={form} guarded={false}>
        <p>
          Look in the history on your provider&apos;s own site for{' '}
          <strong>{nameOf(payment)}</strong>, asked for on{' '}
          {formatDateTime(payment.created_at, timezone)}.
        </p>
        <OptionList
          {...form.field('answer')}
          options={[yes, no].map((value) => ({ value, content: value }))}
        />
        {payment.kind === 'label' && answer === yes && (
          <TextField {...form.field('trackingNumber')} help="Print the label on that site." />
        )}
        <SubmitRow needsNetwork isDisabled={!answer} isPending={form.submitting}>
          Save answer
        </SubmitRow>
      </Form>
    </Dialog>
  );
}
