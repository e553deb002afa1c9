import { ArrowRight } from 'lucide-react';
import { useState, type ReactNode } from 'react';
import { Tab, TabList, TabPanel, Tabs } from 'react-aria-components';
import { LAN_PATH } from '../../../domain/lan-paths.ts';
import type { LanDetails, LanState } from '../../../domain/wire/lan.ts';
import { FromServer } from '../../api/server-data.tsx';
import { useServerData } from '../../api/use-server-data.ts';
import { Logo } from '../../shell/logo.tsx';
import { Banner } from '../../ui/banner.tsx';
import { AnchorButton, LinkButton } from '../../ui/button.tsx';
import { Card, Inline, Muted, Stack } from '../../ui/layout.tsx';
import { QrCode } from '../../ui/secret.tsx';
import styles from './devices.module.css';
import { KINDS, Step, thisDeviceKind, TrustSteps, type DeviceKind } from './trust-steps.tsx';
import { useTrusted } from './use-trusted.ts';

const HOW_TO_INSTALL: Record<DeviceKind, string> = {
  apple: 'To keep it on your home screen, tap Share and then Add to Home Screen, and log in there.',
  android: "To keep it on your home screen, tap Chrome's ⋮ menu and then Add to Home screen.",
  computer: 'To install it, log in and choose Install the app in the user menu.',
};

export function DevicesPage(): ReactNode {
  const source = useServerData<LanState>(LAN_PATH);
  return (
    <main className={styles.page}>
      <Logo size={32} />
      <h1>Set up a tablet or phone</h1>
      <FromServer source={source}>
        {({ lan }) => (lan ? <LanGuide lan={lan} /> : <WithoutLan />)}
      </FromServer>
    </main>
  );
}

function LanGuide({ lan }: { lan: LanDetails }): ReactNode {
  const [kind, setKind] = useState(thisDeviceKind);
  const trusted = useTrusted(lan.here);
  const open = (
    <AnchorButton variant={trusted ? 'primary' : 'secondary'} icon={ArrowRight} href={lan.here}>
      Open Packhouse
    </AnchorButton>
  );

  return (
    <>
      <p className={styles.lead}>
        To work when the Wi-Fi drops, each device must first trust this server. You do this once,
        and it takes about two minutes.
      </p>
      <div className={styles.columns}>
        <Card>
          <Tabs selectedKey={kind} onSelectionChange={(key) => setKind(key as DeviceKind)}>
            <TabList className={styles.kinds} aria-label="Kind of device">
              {Object.entries(KINDS).map(([id, label]) => (
                <Tab key={id} id={id}>
                  {label}
                </Tab>
              ))}
            </TabList>
            <TabPanel id={kind}>
              <ol className={styles.steps}>
                <TrustSteps kind={kind} name={lan.name} />
                <Step title="Come back here">
                  {trusted ? (
                    <Banner tone="success">This device trusts the server.</Banner>
                  ) : (
                    <p>If Packhouse opens with a warning, one of the steps above was missed.</p>
                  )}
                  {open}
                  <Muted>{HOW_TO_INSTALL[kind]}</Muted>
                </Step>
              </ol>
            </TabPanel>
          </Tabs>
        </Card>
        <Stack>
          <Card title="Open this page on the device">
            <QrCode src={lan.qrcode} label={`QR code of ${lan.page}`} />
            <p>
              Join the same Wi-Fi as the server, and point the camera at this code. Or type{' '}
              <b className={styles.address}>{lan.page}</b>
            </p>
          </Card>
          <Card title="Is this safe?">
            <p>
              The certificate counts only for addresses on private networks. It cannot stand in for
              your bank or any other website.
            </p>
            <p>
              To be sure that it is yours, compare the SHA-256 fingerprint in its details with the
              one that the server printed when it started. It should be:
            </p>
            <Fingerprint>{lan.fingerprint}</Fingerprint>
          </Card>
        </Stack>
      </div>
    </>
  );
}

function Fingerprint({ children }: { children: string }): ReactNode {
  const rows = children.replaceAll(':', ' ').match(/\w\w( \w\w){7}/g);
  return (
    <output className={styles.fingerprint} aria-label="Fingerprint">
      {rows?.join('\n')}
    </output>
  );
}

function WithoutLan(): ReactNode {
  return (
    <Card>
      {location.protocol === 'https:' ? (
        <p>
          Open <b>{location.origin}</b> on the device. On an iPad or iPhone, tap Share and then Add
          to Home Screen. On Android, choose Add to Home screen in Chrome&apos;s ⋮ menu.
        </p>
      ) : (
        <p>
          Tablets and phones need HTTPS to install Packhouse and to open it without a network. Start
          the server with <code>packhouse serve --lan</code>, or <code>npm start -- --lan</code>,
          and then come back to this page. The manual&apos;s page on HTTPS, docs/https.md, has other
          ways.
        </p>
      )}
      <Inline>
        <LinkButton to="/">Back to Packhouse</LinkButton>
      </Inline>
    </Card>
  );
}
