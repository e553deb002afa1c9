import { useNavigate } from '@tanstack/react-router';
import {
  ArrowLeftRight,
  CircleUser,
  Download,
  Info,
  LogOut,
  Moon,
  Store,
  Sun,
  TabletSmartphone,
  Timer,
  UserPen,
} from 'lucide-react';
import { useState, type ReactNode } from 'react';
import { useSnapshot } from 'valtio';
import { useApp } from '../data/context.tsx';
import { useConnectedChannels } from '../data/use-connected-channels.ts';
import { isInstalled, promptToInstall } from '../state/install.ts';
import { preferences, setPreferences } from '../state/preferences.ts';
import { Button } from '../ui/button.tsx';
import { Dialog, Menu, MenuItem, MenuSeparator } from '../ui/overlays.tsx';
import { About } from './about.tsx';
import { useLogOut } from './use-log-out.tsx';

export function UserMenu(): ReactNode {
  const { user, account, accounts, can } = useApp();
  const { darkMode } = useSnapshot(preferences);
  const connected = useConnectedChannels();
  const navigate = useNavigate();
  const [dialog, setDialog] = useState<'about' | 'install'>();
  const close = (): void => setDialog(undefined);
  const logOut = useLogOut();
  const channels = can('OrderConfig', 'ShippingConfig', 'ChannelConfig') ? connected : [];

  return (
    <>
      <Menu
        trigger={
          <Button variant="quiet" icon={CircleUser} aria-label={`Menu for ${user.username}`} />
        }
      >
        <MenuItem icon={UserPen} onAction={() => void navigate({ to: '/account/user' })}>
          My Profile
        </MenuItem>
        <MenuItem
          icon={Timer}
          onAction={() => void navigate({ to: '/account/user', hash: 'time-logger' })}
        >
          Time Logger
        </MenuItem>
        {accounts.length > 1 && (
          <MenuItem icon={ArrowLeftRight} onAction={() => void navigate({ to: '/account-select' })}>
            Switch Account
          </MenuItem>
        )}
        {channels.length > 0 && <MenuSeparator />}
        {channels.map(({ id, internalName }) => (
          <MenuItem
            key={id}
            icon={Store}
            onAction={() =>
              void navigate({ to: '/account/channels/$channel', params: { channel: String(id) } })
            }
          >
            {internalName}
          </MenuItem>
        ))}
        <MenuSeparator />
        <MenuItem
          icon={darkMode ? Sun : Moon}
          onAction={() => setPreferences({ darkMode: !darkMode })}
        >
          {darkMode ? 'Light mode' : 'Dark mode'}
        </MenuItem>
        {!isInstalled() && (
          <MenuItem
            icon={Download}
            onAction={() => setDialog(promptToInstall() ? undefined : 'install')}
          >
            Install the app
          </MenuItem>
        )}
        <MenuItem icon={TabletSmartphone} onAction={() => void navigate({ to: '/devices' })}>
          Set up a tablet or phone
        </MenuItem>
        <MenuItem icon={Info} onAction={() => setDialog('about')}>
          About
        </MenuItem>
        <MenuSeparator />
        <MenuItem icon={LogOut} onAction={logOut.start}>
          {account.demo ? 'Leave the demo' : 'Log Out'}
        </MenuItem>
      </Menu>

      {dialog === 'about' && <About onClose={close} />}
      {dialog === 'install' && (
        <Dialog title="Install Packhouse" onClose={close}>
          <p>Installed, it opens from your home screen or dock, with or without a network.</p>
          <p>
            {isSecureContext
              ? "On an iPad or iPhone, press Share and then Add to Home Screen. Elsewhere, choose Install in the browser's own menu."
              : 'Browsers install apps only from an https:// address, so the server needs HTTPS first.'}
          </p>
        </Dialog>
      )}
      {logOut.warning}
    </>
  );
}
