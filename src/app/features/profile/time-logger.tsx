import { useLocation } from '@tanstack/react-router';
import { Smartphone } from 'lucide-react';
import encodeQR from 'qr';
import { useEffect, useRef, useState, type ReactNode } from 'react';
import { OnlineButton } from '../../api/server-button.tsx';
import { Banner } from '../../ui/banner.tsx';
import { LinkButton } from '../../ui/button.tsx';
import { Card, Muted } from '../../ui/layout.tsx';
import { QrCode } from '../../ui/secret.tsx';
import { NewToken } from './access-tokens.tsx';
import styles from './time-logger.module.css';

const THIS_COMPUTER = ['127.0.0.1', 'localhost', '[::1]'];

export function TimeLoggerCard({ onPaired }: { onPaired: () => void }): ReactNode {
  const [pairing, setPairing] = useState(false);
  const anchor = useRef<HTMLDivElement>(null);
  const wanted = useLocation().hash === 'time-logger';
  useEffect(() => {
    if (wanted) anchor.current?.scrollIntoView();
  }, [wanted]);

  const address = `${location.origin}/time-logger`;
  const code = `data:image/svg+xml,${encodeURIComponent(encodeQR(address, 'svg'))}`;
  return (
    <div ref={anchor}>
      <Card
        title="Time logger"
        actions={
          <OnlineButton icon={Smartphone} onPress={() => setPairing(true)}>
            Pair a phone
          </OnlineButton>
        }
      >
        {THIS_COMPUTER.includes(location.hostname) && (
          <Banner tone="info" action={<LinkButton to="/devices">Set up a phone</LinkButton>}>
            This address opens only on this computer.
          </Banner>
        )}
        <div className={styles.steps}>
          <QrCode src={code} label="The time logger's address as a QR code" />
          <div>
            <Muted>A small app of its own for billable time, with or without a network.</Muted>
            <ol>
              <li>
                Point the phone&apos;s camera at this code, or open{' '}
                <a href={address} target="_blank" rel="noreferrer">
                  {address}
                </a>
                .
              </li>
              <li>Add it to the home screen, and open it from there.</li>
              <li>Press Pair a phone here, and scan the token with the app.</li>
            </ol>
          </div>
        </div>
      </Card>
      {pairing && (
        <NewToken scope="time-logger" onCreated={onPaired} onClose={() => setPairing(false)} />
      )}
    </div>
  );
}
