import type { ReactNode } from 'react';
import { useSnapshot } from 'valtio';
import { ABOUT } from '../../domain/about.ts';
import { useApp } from '../data/context.tsx';
import { formatDateTime } from '../format.ts';
import { preferences, setPreferences } from '../state/preferences.ts';
import { Badge } from '../ui/badge.tsx';
import { Switch } from '../ui/fields.tsx';
import { Facts, Inline, Muted } from '../ui/layout.tsx';
import { Dialog } from '../ui/overlays.tsx';

export function MessengerBadge(): ReactNode {
  const { up } = useSnapshot(useApp().workspace.messenger.status);
  return <Badge tone={up ? 'success' : 'danger'}>{up ? 'Up' : 'Down'}</Badge>;
}

export function About({ onClose }: { onClose: () => void }): ReactNode {
  const { account, config } = useApp();
  const { devMode } = useSnapshot(preferences);
  return (
    <Dialog title={`About ${ABOUT.name}`} onClose={onClose}>
      <Facts
        items={[
          ['Version', APP_VERSION],
          ['Built', formatDateTime(APP_BUILT_AT, config.timezone)],
          ['Messenger', <MessengerBadge />],
        ]}
      />
      <Switch
        label="Dev mode"
        help="Shows your permissions here, and Development Controls on the dashboard."
        value={devMode}
        onChange={(on) => setPreferences({ devMode: on })}
      />
      {devMode && (
        <Facts
          items={[
            [
              'Permissions',
              <Inline>
                {account.permissions.map((name) => (
                  <Badge key={name}>{name}</Badge>
                ))}
              </Inline>,
            ],
          ]}
        />
      )}
      <Muted>{ABOUT.copyright}</Muted>
    </Dialog>
  );
}
