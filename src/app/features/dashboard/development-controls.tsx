import type { ReactNode } from 'react';
import { useSnapshot } from 'valtio';
import { useApp } from '../../data/context.tsx';
import { MessengerBadge } from '../../shell/about.tsx';
import { preferences } from '../../state/preferences.ts';
import { Button } from '../../ui/button.tsx';
import { Card, Facts } from '../../ui/layout.tsx';

export function DevelopmentControls(): ReactNode {
  const { messenger } = useApp().workspace;
  const { open, connectionId } = useSnapshot(messenger.status);
  if (!useSnapshot(preferences).devMode) return null;

  const actions = (
    <>
      <Button isDisabled={!open} onPress={messenger.close}>
        Close
      </Button>
      <Button isDisabled={open} onPress={messenger.open}>
        Open
      </Button>
    </>
  );
  return (
    <Card title="Development Controls" actions={actions}>
      <Facts
        items={[
          ['Messenger', <MessengerBadge />],
          ['Connection id', connectionId || 'None'],
        ]}
      />
    </Card>
  );
}
