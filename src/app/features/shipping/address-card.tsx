import { useState, type ReactNode } from 'react';
import { addressLines } from '../../../domain/orders/address.ts';
import type { Address, Order } from '../../../domain/wire/order.ts';
import type { AddressCheck } from '../../../domain/wire/shipping.ts';
import { api } from '../../api/client.ts';
import { OnlineButton, ServerButton } from '../../api/server-button.tsx';
import { useServerData } from '../../api/use-server-data.ts';
import { useApp } from '../../data/context.tsx';
import { Badge, type Tone } from '../../ui/badge.tsx';
import { Banner } from '../../ui/banner.tsx';
import { Card, Inline, Muted } from '../../ui/layout.tsx';
import { OptionList } from '../../ui/option-list.tsx';
import AddressDialog from '../orders/address-dialog.tsx';

const VERDICTS: Record<AddressCheck['verdict'], [word: string, tone: Tone]> = {
  valid: ['Verified', 'success'],
  doubtful: ['Doubtful', 'warning'],
  invalid: ['Not found', 'danger'],
};

/** The order's address beside the provider's candidates. Give it the order's revision as its key. */
export function AddressCard({ order }: { order: Order }): ReactNode {
  const { config, workspace } = useApp();
  const path = `/api/shipping/${order.id}/addresses`;
  const { data, failure } = useServerData<{ check: AddressCheck }>(path);
  const [chosen, setChosen] = useState('');
  const [editing, setEditing] = useState(false);
  const check = data?.check;
  const candidates = check?.candidates ?? [];
  const original = order.detail.shippingAddress ?? {};

  const linesOf = (address: Address): ReactNode[] =>
    addressLines(address, config.country).map((line, index) => <span key={index}>{line}</span>);
  const optionOf = (
    value: string,
    title: string,
    address: Address,
  ): { value: string; content: ReactNode } => ({
    value,
    content: (
      <>
        <strong>{title}</strong>
        {linesOf(address)}
      </>
    ),
  });
  const [word, tone] = check ? VERDICTS[check.verdict] : [];

  return (
    <Card title="Address" actions={word && <Badge tone={tone}>{word}</Badge>}>
      {failure && <Banner tone="warning">{failure.message}</Banner>}
      {check && check.verdict !== 'valid' && <Muted>{check.message}</Muted>}
      {candidates.length === 0 ? (
        <p>{addressLines(original, config.country).join(', ')}</p>
      ) : (
        <OptionList
          label="Address"
          value={chosen}
          onChange={setChosen}
          options={[
            optionOf('', 'As ordered', original),
            ...candidates.map((address, index) => optionOf(String(index), 'Suggested', address)),
          ]}
        />
      )}
      <Inline>
        {chosen !== '' && (
          <ServerButton
            variant="primary"
            call={() =>
              api('POST', path, { address: candidates[Number(chosen)], revision: order.revision })
            }
            onSuccess={workspace.syncNow}
          >
            Use this address
          </ServerButton>
        )}
        <OnlineButton onPress={() => setEditing(true)}>Edit address</OnlineButton>
      </Inline>
      {editing && <AddressDialog order={order} onClose={() => setEditing(false)} />}
    </Card>
  );
}
