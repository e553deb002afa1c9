import { Building2, Mail, Receipt, ScrollText, Stamp, Store, UserPen, Users } from 'lucide-react';
import type { ReactNode } from 'react';
import { useApp } from '../../data/context.tsx';
import { TargetTiles } from '../../shell/target-tiles.tsx';
import { TARGETS } from '../../shell/targets.ts';
import { Page } from '../../ui/layout.tsx';

export function AccountHomePage(): ReactNode {
  const { account } = useApp();
  return (
    <Page
      title="Account"
      subtitle={`You are ${account.role === 'owner' ? 'an owner' : 'a user'} of ${account.name}.`}
      size="narrow"
    >
      <TargetTiles
        tiles={[
          [TARGETS['account.user'], UserPen, 'Password, two-factor, passkeys, devices and tokens'],
          [TARGETS['account.company'], Building2, 'Name, country, currency and store address'],
          [TARGETS['account.users'], Users, 'Invite people and choose what they may do'],
          [TARGETS['account.channels'], Store, 'The storefronts that you sell on'],
          [TARGETS['account.postage'], Stamp, 'The balance that pays for shipping labels'],
          [TARGETS['account.billing'], Receipt, 'Billing address and monthly usage'],
          [TARGETS['account.emails'], Mail, 'Mail server and forwarded notices'],
          [TARGETS['account.audit'], ScrollText, 'Who changed what, and when'],
        ]}
      />
    </Page>
  );
}
