import { Link } from '@tanstack/react-router';
import { RefreshCw } from 'lucide-react';
import { useState, type ReactNode } from 'react';
import { useSnapshot } from 'valtio';
import { ColleaguesNotice } from '../features/sync/colleagues.tsx';
import { connection } from '../state/connection.ts';
import { applyUpdate, updates } from '../state/updates.ts';
import { Banner } from '../ui/banner.tsx';
import { Button } from '../ui/button.tsx';
import { FlashMessage } from './flash-message.tsx';
import styles from './notices.module.css';

/** What the person should know on whichever screen they are. */
export function Notices(): ReactNode {
  const { outdated } = useSnapshot(connection);
  const { version } = useSnapshot(updates);
  const [plainHttpSeen, setPlainHttpSeen] = useState(false);
  const reload = (
    <Button icon={RefreshCw} onPress={() => void applyUpdate()}>
      Reload
    </Button>
  );

  return (
    <div className={styles.notices}>
      {outdated && (
        <Banner tone="warning" title="Packhouse was updated in another tab" action={reload}>
          Reload this one to go on working. Your unsent changes are safe.
        </Banner>
      )}
      {version && !outdated && (
        <Button variant="primary" icon={RefreshCw} onPress={() => void applyUpdate()}>
          Click here to refresh to version {version}
        </Button>
      )}
      <FlashMessage />
      {!isSecureContext && !plainHttpSeen && (
        <Banner
          tone="warning"
          title="Offline use needs HTTPS"
          action={<Button onPress={() => setPlainHttpSeen(true)}>Dismiss</Button>}
        >
          Over plain HTTP Packhouse works while you are connected, but cannot be installed or opened
          without a network. <Link to="/devices">See how to set up HTTPS.</Link>
        </Banner>
      )}
      <ColleaguesNotice />
    </div>
  );
}
