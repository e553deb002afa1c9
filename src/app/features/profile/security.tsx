import { Plus } from 'lucide-react';
import type { ReactNode } from 'react';
import type { Credential, SignedInDevice } from '../../../domain/wire/auth.ts';
import { DeleteButton } from '../../api/delete-button.tsx';
import { FromServer } from '../../api/server-data.tsx';
import { useServerData } from '../../api/use-server-data.ts';
import { useApp } from '../../data/context.tsx';
import { refreshSignIn } from '../../state/session.ts';
import { Age } from '../../ui/age.tsx';
import { Badge } from '../../ui/badge.tsx';
import { LinkButton } from '../../ui/button.tsx';
import { Item, ItemList } from '../../ui/item-list.tsx';
import { Card, Muted } from '../../ui/layout.tsx';
import { DeleteCredential } from './delete-credential.tsx';

export function Usage({ of }: { of: Pick<Credential, 'created_at' | 'last_used_at'> }): ReactNode {
  return (
    <>
      Added <Age of={of.created_at} />,{' '}
      {of.last_used_at ? (
        <>
          last used <Age of={of.last_used_at} />
        </>
      ) : (
        'never used'
      )}
    </>
  );
}

export function Credentials(): ReactNode {
  const { user } = useApp();
  const path = `/api/user/${user.uuid}/credentials`;
  const source = useServerData<{ credentials: Credential[] }>(path);

  function deleted(): void {
    source.reload();
    void refreshSignIn();
  }

  function list(type: Credential['type'], whenNone: string, afterDeleting: string): ReactNode {
    return (
      <FromServer source={source}>
        {({ credentials }) => {
          const own = credentials.filter((credential) => credential.type === type);
          if (own.length === 0) return <Muted>{whenNone}</Muted>;
          return (
            <ItemList>
              {own.map((credential) => (
                <Item
                  key={credential.id}
                  title={credential.name}
                  detail={<Usage of={credential} />}
                >
                  <DeleteCredential
                    name={credential.name}
                    path={`${path}/${credential.id}`}
                    onDone={deleted}
                  >
                    {afterDeleting}
                  </DeleteCredential>
                </Item>
              ))}
            </ItemList>
          );
        }}
      </FromServer>
    );
  }

  return (
    <>
      <Card
        title="Two-factor authentication"
        actions={
          <LinkButton to="/mfa-create">{user.hasMfa ? 'Set up again' : 'Set up'}</LinkButton>
        }
      >
        {list(
          'mfa',
          'Off. With it on, your password alone does not get anyone in.',
          'Two-factor authentication goes off, and your recovery codes stop working.',
        )}
      </Card>
      <Card
        title="Passkeys"
        actions={
          <LinkButton to="/passkey-create" icon={Plus}>
            Add passkey
          </LinkButton>
        }
      >
        {list(
          'passkey',
          'None yet. A passkey logs you in with a fingerprint, face or device PIN.',
          'It will no longer log you in.',
        )}
      </Card>
    </>
  );
}

export function Devices({ revision }: { revision: number }): ReactNode {
  const path = `/api/user/${useApp().user.uuid}/devices`;
  const source = useServerData<{ devices: SignedInDevice[] }>(path, revision);
  return (
    <Card title="Signed-in devices">
      <FromServer source={source}>
        {({ devices }) => (
          <ItemList>
            {devices.map((device) => (
              <Item key={device.id} title={device.name} detail={<Usage of={device} />}>
                {device.current ? (
                  <Badge tone="success">This device</Badge>
                ) : (
                  <DeleteButton
                    verb="Revoke"
                    name={device.name}
                    path={`${path}/${device.id}`}
                    onDone={source.reload}
                  >
                    It is logged out as soon as it reaches the server. Its unsent changes wait there
                    until you log in on it again.
                  </DeleteButton>
                )}
              </Item>
            ))}
          </ItemList>
        )}
      </FromServer>
    </Card>
  );
}
