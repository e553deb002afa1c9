import { Plus } from 'lucide-react';
import { useState, type ReactNode } from 'react';
import { formatMoney, parseMoney } from '../../../domain/money.ts';
import type { PostageAccount } from '../../../domain/wire/shipping.ts';
import { newUuid } from '../../../offline/uuid.ts';
import { api, explain } from '../../api/client.ts';
import { OnlineButton } from '../../api/server-button.tsx';
import { FromServer } from '../../api/server-data.tsx';
import { useApp } from '../../data/context.tsx';
import { amount as checkAmount } from '../../forms/amount.ts';
import { Form } from '../../forms/form.tsx';
import { SubmitRow } from '../../forms/submit-row.tsx';
import { useForm } from '../../forms/use-form.ts';
import { showError, showToast } from '../../state/toasts.ts';
import { Confirm } from '../../ui/confirm.tsx';
import { TextField } from '../../ui/fields.tsx';
import { Card, Figures, Inline, Muted } from '../../ui/layout.tsx';
import { Dialog } from '../../ui/overlays.tsx';
import { PostageSignIn } from './sign-in.tsx';
import { formatPostage, useBalance } from './use-postage.ts';

interface Props {
  account: PostageAccount;
  /** Changes when the balance may have. */
  revision: unknown;
  onChange: () => void;
}

export function AccountCard({ account, revision, onChange }: Props): ReactNode {
  const { can, config } = useApp();
  const [dialog, setDialog] = useState<'funds' | 'disconnect'>();
  const close = (): void => setDialog(undefined);
  const isUsable = !account.awaitsSignIn && config.enable_stamps;

  async function disconnect(): Promise<void> {
    const result = await api('DELETE', '/api/shipping/account');
    if (result.success) onChange();
    else showError(explain(result));
  }

  return (
    <Card title={account.providerName}>
      {isUsable && <Balance revision={revision} />}
      {account.awaitsSignIn && <Muted>One step is left: sign in to your postage account.</Muted>}
      {can('ShippingConfig') && (
        <Inline>
          {isUsable && (
            <OnlineButton variant="primary" icon={Plus} onPress={() => setDialog('funds')}>
              Add funds
            </OnlineButton>
          )}
          {account.signsIn && <PostageSignIn account={account} onChange={onChange} />}
          <OnlineButton onPress={() => setDialog('disconnect')}>Disconnect</OnlineButton>
        </Inline>
      )}
      {dialog === 'funds' && <FundsDialog account={account} onChange={onChange} onClose={close} />}
      {dialog === 'disconnect' && (
        <Confirm
          title={`Disconnect ${account.providerName}?`}
          confirmLabel="Disconnect"
          onConfirm={disconnect}
          onClose={close}
        >
          The balance stays with {account.providerName}. Your labels and the statement stay here.
        </Confirm>
      )}
    </Card>
  );
}

function Balance({ revision }: { revision: unknown }): ReactNode {
  return (
    <FromServer source={useBalance(revision)}>
      {({ balance }) => <Figures items={[['Balance', formatPostage(balance)]]} />}
    </FromServer>
  );
}

function FundsDialog({
  account,
  onChange,
  onClose,
}: Omit<Props, 'revision'> & { onClose: () => void }): ReactNode {
  // One key for as long as the dialog is open, so that pressing again never adds twice.
  const [key] = useState(newUuid);
  const form = useForm({
    initial: { amount: '' },
    fields: { amount: { label: 'Amount', rules: 'required', check: checkAmount } },
    async onSubmit({ amount }) {
      const result = await api('POST', '/api/shipping/balance', { amount, key });
      onChange();
      if (result.success) {
        showToast(result.message);
        onClose();
      }
      return result;
    },
  });
  const mills = parseMoney(form.values.amount, 2);

  return (
    <Dialog title="Add funds" onClose={onClose}>
      <Form form={form} guarded={false}>
        <TextField
          {...form.field('amount')}
          help={`In US dollars. ${account.providerName} charges the payment method that it holds for you.`}
          inputMode="decimal"
          autoComplete="off"
          autoFocus
        />
        <SubmitRow needsNetwork isPending={form.submitting}>
          {mills ? `Pay ${formatPostage(formatMoney(mills))}` : 'Pay'}
        </SubmitRow>
      </Form>
    </Dialog>
  );
}
