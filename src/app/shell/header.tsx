import { CircleUser, LogOut, Menu as MenuIcon, Moon, Sun } from 'lucide-react';
import { useState, type ReactNode } from 'react';
import { useSnapshot } from 'valtio';
import { unsent } from '../../offline/outbox.ts';
import { useApp } from '../data/context.tsx';
import { SyncStatus } from '../features/sync/sync-status.tsx';
import { countOf } from '../format.ts';
import { preferences, setDarkMode } from '../state/preferences.ts';
import { logOut } from '../state/session.ts';
import { Badge } from '../ui/badge.tsx';
import { Button } from '../ui/button.tsx';
import { Confirm } from '../ui/confirm.tsx';
import { Menu, MenuItem } from '../ui/overlays.tsx';
import styles from './header.module.css';

export function Header({ onOpenNavigation }: { onOpenNavigation?: () => void }): ReactNode {
  const { account } = useApp();
  return (
    <header className={styles.header}>
      {onOpenNavigation && (
        <Button
          variant="quiet"
          icon={MenuIcon}
          aria-label="Open navigation"
          onPress={onOpenNavigation}
        />
      )}
      <div className={styles.account}>
        <strong>{account.name}</strong>
        {account.demo && <Badge tone="special">Demo</Badge>}
      </div>
      <SyncStatus />
      <UserMenu />
    </header>
  );
}

function UserMenu(): ReactNode {
  const { user, account, outbox } = useApp();
  const { darkMode } = useSnapshot(preferences);
  const [warning, setWarning] = useState(false);
  const waiting = unsent(outbox).length;

  return (
    <>
      <Menu
        trigger={
          <Button variant="quiet" icon={CircleUser} aria-label={`Menu for ${user.username}`} />
        }
      >
        <MenuItem icon={darkMode ? Sun : Moon} onAction={() => setDarkMode(!darkMode)}>
          {darkMode ? 'Light mode' : 'Dark mode'}
        </MenuItem>
        <MenuItem icon={LogOut} onAction={() => (waiting > 0 ? setWarning(true) : void logOut())}>
          {account.demo ? 'Leave the demo' : 'Log Out'}
        </MenuItem>
      </Menu>
      {warning && (
        <Confirm
          title={`${countOf(waiting, 'change')} not sent yet`}
          confirmLabel="Log out anyway"
          cancelLabel="Stay"
          onConfirm={logOut}
          onClose={() => setWarning(false)}
        >
          Unsent changes stay on this device, and reach the server only when you log in here again.
        </Confirm>
      )}
    </>
  );
}
