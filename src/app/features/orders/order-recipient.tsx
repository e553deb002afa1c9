import { Flag, Globe, Pencil, Shield } from 'lucide-react';
import { lazy, Suspense, useState, type ReactNode } from 'react';
import {
  addressLines,
  formatPhone,
  isInternational,
  isMilitary,
} from '../../../domain/orders/address.ts';
import { erasureTime, retentionDays } from '../../../domain/orders/retention.ts';
import { isOpen, OrderStatus } from '../../../domain/orders/status.ts';
import type { Address, Order } from '../../../domain/wire/order.ts';
import { OnlineButton } from '../../api/server-button.tsx';
import { useApp } from '../../data/context.tsx';
import { formatDateTime } from '../../format.ts';
import { Badge } from '../../ui/badge.tsx';
import { Card, Facts, Inline, Muted } from '../../ui/layout.tsx';
import { FlagDialog } from './flag-dialog.tsx';
import styles from './orders.module.css';
import { recipientOf } from './parts.tsx';

// Its lists of countries and regions are large, and few visits need them.
const AddressDialog = lazy(() => import('./address-dialog.tsx'));

export function RecipientCard({ order }: { order: Order }): ReactNode {
  const { can, config, channels } = useApp();
  const [dialog, setDialog] = useState<'address' | 'flag'>();
  const close = (): void => setDialog(undefined);
  const { shippingAddress: address, email, pickUp, pii } = order.detail;
  const channel = channels.get(order.channel);
  const eraseAt = pii && channel ? erasureTime(order, retentionDays(channel, config)) : null;
  const contacts: [string, string][] = [
    ['Phone', formatPhone(address ?? {}, config.country)],
    ['E-mail', email ?? ''],
  ];
  const known = contacts.filter(([, value]) => value !== '');
  const [mayEdit, mayFlag] = [isOpen(order.status), order.hashes.length > 0];

  return (
    <Card title={pickUp || order.status === OrderStatus.Virtual ? 'Customer' : 'Ship to'}>
      {address && (address.address || !pickUp) ? (
        <Envelope address={address} />
      ) : (
        <div>{recipientOf(order)}</div>
      )}
      {known.length > 0 && <Facts items={known} />}
      {eraseAt && <Muted>This will be erased on {formatDateTime(eraseAt, config.timezone)}.</Muted>}
      {can('PiiView') && (mayEdit || mayFlag) && (
        <Inline>
          {mayEdit && (
            <OnlineButton icon={Pencil} onPress={() => setDialog('address')}>
              {address?.address ? 'Edit address' : 'Add address'}
            </OnlineButton>
          )}
          {mayFlag && (
            <OnlineButton icon={Flag} onPress={() => setDialog('flag')}>
              Flag customer
            </OnlineButton>
          )}
        </Inline>
      )}
      <Suspense>{dialog === 'address' && <AddressDialog order={order} onClose={close} />}</Suspense>
      {dialog === 'flag' && <FlagDialog order={order} onClose={close} />}
    </Card>
  );
}

function Envelope({ address }: { address: Address }): ReactNode {
  const home = useApp().config.country;
  const [abroad, military] = [isInternational(address, home), isMilitary(address, home)];
  return (
    <>
      <div>
        {addressLines(address, home).map((line, index) => (
          <div key={index}>{line}</div>
        ))}
      </div>
      {(abroad || military) && (
        <Inline>
          {abroad && (
            <Badge tone="info" icon={Globe}>
              International
            </Badge>
          )}
          {military && (
            <Badge tone="special" icon={Shield}>
              Military
            </Badge>
          )}
        </Inline>
      )}
    </>
  );
}

export function GiftCard({ order: { detail } }: { order: Order }): ReactNode {
  if (!detail.gift) return null;
  const missing = detail.erased
    ? "It was erased with the buyer's data."
    : 'Reading it needs the PiiView permission.';
  return (
    <Card title="Gift message">
      {detail.giftMessage ? (
        <p className={styles.note}>{detail.giftMessage}</p>
      ) : (
        <Muted>{missing}</Muted>
      )}
    </Card>
  );
}
