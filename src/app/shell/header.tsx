import { Menu as MenuIcon, Moon, Sun } from 'lucide-react';
import type { ReactNode } from 'react';
import { useSnapshot } from 'valtio';
import { useApp } from '../data/context.tsx';
import { Bell } from '../features/notifications/bell.tsx';
import { SearchButton } from '../features/palette/search-button.tsx';
import { SyncStatus } from '../features/sync/sync-status.tsx';
import { preferences, setPreferences } from '../state/preferences.ts';
import { Badge } from '../ui/badge.tsx';
import { Button } from '../ui/button.tsx';
import { PHONE, useMedia } from '../ui/use-media.ts';
import { BackButton } from './back-button.tsx';
import styles from './header.module.css';
import { UserMenu } from './user-menu.tsx';

export function Header({ onOpenNavigation }: { onOpenNavigation?: () => void }): ReactNode {
  const { account } = useApp();
  const { darkMode } = useSnapshot(preferences);
  const phone = useMedia(PHONE);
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
        {!phone && <BackButton />}
      </div>
      <SearchButton />
      <SyncStatus />
      {!phone && (
        <Button
          variant="quiet"
          icon={darkMode ? Sun : Moon}
          aria-label={darkMode ? 'Light mode' : 'Dark mode'}
          onPress={() => setPreferences({ darkMode: !darkMode })}
        />
      )}
      <Bell />
      <UserMenu />
    </header>
  );
}
