import { Download } from 'lucide-react';
import type { ReactNode } from 'react';
import { AUTHORITY_PATH } from '../../../domain/lan-paths.ts';
import { AnchorButton } from '../../ui/button.tsx';
import { Muted } from '../../ui/layout.tsx';
import styles from './devices.module.css';

export const KINDS = { apple: 'iPad or iPhone', android: 'Android', computer: 'Computer' };
export type DeviceKind = keyof typeof KINDS;

export function thisDeviceKind(): DeviceKind {
  const { userAgent, maxTouchPoints } = navigator;
  // Tablets ask for desktop sites: an iPad says that it is a Mac, and a large Android that it is Linux.
  const isTouch = maxTouchPoints > 0;
  if (/iPhone|iPad/.test(userAgent) || (isTouch && userAgent.includes('Macintosh'))) return 'apple';
  if (userAgent.includes('Android') || (isTouch && userAgent.includes('Linux'))) return 'android';
  return 'computer';
}

export function Step({ title, children }: { title: string; children: ReactNode }): ReactNode {
  return (
    <li className={styles.step}>
      <h2>{title}</h2>
      {children}
    </li>
  );
}

function DownloadStep({ children }: { children: ReactNode }): ReactNode {
  return (
    <Step title="Download the certificate">
      <p>{children}</p>
      <AnchorButton variant="primary" icon={Download} href={AUTHORITY_PATH}>
        Download certificate
      </AnchorButton>
    </Step>
  );
}

/** `name` is what the device's settings call the authority. */
export function TrustSteps({ kind, name }: { kind: DeviceKind; name: string }): ReactNode {
  switch (kind) {
    case 'apple':
      return (
        <>
          <DownloadStep>
            Use Safari, and tap <b>Allow</b> when it asks about a profile.
          </DownloadStep>
          <Step title="Install it">
            <p>
              Open <b>Settings</b> and tap <b>Profile Downloaded</b>, near the top. Tap{' '}
              <b>Install</b>, enter your passcode, and tap <b>Install</b> again.
            </p>
          </Step>
          <Step title="Switch it on">
            <p>
              In Settings, go to <b>General › About › Certificate Trust Settings</b>, at the very
              bottom. Switch on <b>{name}</b> and tap <b>Continue</b>.
            </p>
          </Step>
        </>
      );
    case 'android':
      return (
        <>
          <DownloadStep>
            Use Chrome, and tap <b>Keep</b> if it warns about the file. Close any message that says
            to install it in Settings: that comes next.
          </DownloadStep>
          <Step title="Install it">
            <p>
              Open <b>Settings</b>, search for <b>CA certificate</b> and tap it. Tap{' '}
              <b>Install anyway</b>, enter your PIN, and choose <b>packhouse.crt</b> in Downloads.
            </p>
            <Muted>
              If the search finds nothing, look under Security › More security settings › Encryption
              &amp; credentials › Install a certificate.
            </Muted>
          </Step>
        </>
      );
    case 'computer':
      return (
        <>
          <DownloadStep>
            Choose <b>Keep</b> if your browser warns about the file.
          </DownloadStep>
          <Step title="Install it">
            <p>
              <b>Windows:</b> open the file, choose Install Certificate, and place it in Trusted
              Root Certification Authorities.
            </p>
            <p>
              <b>Mac:</b> open the file. In Keychain Access, double-click {name}, and under Trust
              choose Always Trust.
            </p>
            <p>
              <b>Linux and ChromeOS:</b> import it as an authority in your browser&apos;s
              certificate settings.
            </p>
          </Step>
        </>
      );
  }
}
