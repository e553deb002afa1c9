import { useEffect, type ReactNode } from 'react';
import type { Payment } from '../../../domain/wire/shipping.ts';
import { ServerButton } from '../../api/server-button.tsx';
import { FromServer } from '../../api/server-data.tsx';
import { useServerData } from '../../api/use-server-data.ts';
import { useApp } from '../../data/context.tsx';
import { Badge } from '../../ui/badge.tsx';
import { Banner } from '../../ui/banner.tsx';
import { Muted } from '../../ui/layout.tsx';
import { SettingsPage } from '../settings/settings-card.tsx';
import { useSaveSettings } from '../settings/use-settings-form.ts';
import { AccountCard } from './account-card.tsx';
import { ConnectCard } from './connect-card.tsx';
import { AutoBuyCard, PresetsCard } from './setting-cards.tsx';
import { Statement } from './statement.tsx';
import { Unsettled } from './unsettled.tsx';
import { usePostage } from './use-postage.ts';

const LOOK_AGAIN_MS = 3000;

interface Payments {
  payments: { data: Payment[] };
  unsettled: Payment[];
}

export function PostagePage(): ReactNode {
  const { can, config } = useApp();
  const postage = usePostage();
  const { data: statement, reload } = useServerData<Payments>('/api/shipping/payments');
  const mayConfigure = can('ShippingConfig');
  const { account, presets = [] } = postage.data ?? {};
  const payments = statement?.payments.data;

  const isWaiting = statement?.unsettled.some(({ status }) => status === 'sending');
  useEffect(() => {
    if (!isWaiting) return;
    const timer = setInterval(reload, LOOK_AGAIN_MS);
    return () => clearInterval(timer);
  }, [isWaiting, reload]);

  function onChange(): void {
    postage.reload();
    reload();
  }

  function connection(): ReactNode {
    if (account) return <AccountCard account={account} revision={statement} onChange={onChange} />;
    if (!mayConfigure) return <Muted>No postage account is connected.</Muted>;
    return config.enable_stamps && <ConnectCard onChange={onChange} />;
  }

  return (
    <SettingsPage
      title="Postage"
      subtitle="The prepaid account that pays for your shipping labels."
      status={account?.isSample && <Badge tone="warning">Test account: labels are samples</Badge>}
    >
      {!(config.enable_stamps && config.enable_shipping) && <SwitchedOff />}
      {statement?.unsettled.map((payment) => (
        <Unsettled key={payment.id} payment={payment} onChange={onChange} />
      ))}
      <FromServer source={postage}>{connection}</FromServer>
      {payments && (account ?? payments[0]) && (
        <Statement payments={payments} onChange={onChange} />
      )}
      {mayConfigure && config.enable_stamps && account?.awaitsSignIn === false && (
        <>
          <AutoBuyCard account={account} onChange={postage.reload} />
          <PresetsCard presets={presets} onChange={postage.reload} />
        </>
      )}
    </SettingsPage>
  );
}

function SwitchedOff(): ReactNode {
  const save = useSaveSettings();
  const action = useApp().can('ShippingConfig') && (
    <ServerButton
      variant="primary"
      call={() => save({ enable_shipping: true, enable_stamps: true })}
    >
      Switch on
    </ServerButton>
  );
  return (
    <Banner tone="info" title="Buying labels is switched off" action={action}>
      Switch it on to pay for labels from Stamps.com or ShipEngine. That alone costs nothing.
    </Banner>
  );
}
