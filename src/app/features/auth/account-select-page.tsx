import { Navigate, useNavigate } from '@tanstack/react-router';
import { useLiveQuery } from 'dexie-react-hooks';
import type { ReactNode } from 'react';
import { unsent } from '../../../offline/outbox.ts';
import { ServerButton } from '../../api/server-button.tsx';
import { countOf } from '../../format.ts';
import { useLogOut } from '../../shell/use-log-out.tsx';
import { chooseAccount, useSession } from '../../state/session.ts';
import { Banner } from '../../ui/banner.tsx';
import { Button, LinkButton } from '../../ui/button.tsx';
import { Item, ItemList } from '../../ui/item-list.tsx';
import { Splash } from './splash.tsx';

export function AccountSelectPage(): ReactNode {
  const state = useSession();
  const logOut = useLogOut();
  const navigate = useNavigate();
  const db = state.kind === 'signed-in' ? state.workspace.db : undefined;
  const waiting = useLiveQuery(
    async () => unsent((await db?.outbox.toArray()) ?? []).length,
    [db],
    0,
  );

  if (state.kind === 'starting') return null;
  if (state.kind === 'signed-out') return <Navigate to="/login" replace />;
  const { account: current, accounts } = state.signIn;
  if (current && accounts.length === 1) return <Navigate to="/" replace />;

  return (
    <Splash title="Choose an account">
      {waiting > 0 && (
        <Banner tone="warning" title={`${countOf(waiting, 'change')} not sent yet`}>
          If you switch now, they wait on this device until you come back to {current?.name}.
        </Banner>
      )}
      <ItemList>
        {accounts.map(({ uuid, name, role }) => (
          <Item
            key={uuid}
            title={<strong>{name}</strong>}
            detail={role === 'owner' ? 'Owner' : 'User'}
          >
            {uuid === current?.uuid ? (
              <LinkButton to="/">Stay here</LinkButton>
            ) : (
              <ServerButton
                variant="primary"
                aria-label={`Open ${name}`}
                call={() => chooseAccount(uuid)}
                onSuccess={() => void navigate({ to: '/' })}
              >
                Open
              </ServerButton>
            )}
          </Item>
        ))}
      </ItemList>
      <Button variant="quiet" onPress={logOut.start}>
        Log Out
      </Button>
      {logOut.warning}
    </Splash>
  );
}
