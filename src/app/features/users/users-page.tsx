import { UserPlus } from 'lucide-react';
import { useState, type ReactNode } from 'react';
import { nameOrEmail } from '../../../domain/accounts/people.ts';
import type { Cell } from '../../../domain/files/csv.ts';
import type { AccountUser, Template } from '../../../domain/wire/account.ts';
import { DeleteButton } from '../../api/delete-button.tsx';
import { OnlineButton } from '../../api/server-button.tsx';
import { FromServer } from '../../api/server-data.tsx';
import { useServerData } from '../../api/use-server-data.ts';
import { useApp } from '../../data/context.tsx';
import { countOf } from '../../format.ts';
import { Age } from '../../ui/age.tsx';
import { Badge } from '../../ui/badge.tsx';
import { Item, ItemList } from '../../ui/item-list.tsx';
import { Card, Inline, Page } from '../../ui/layout.tsx';
import { ExportButton } from '../export/export-button.tsx';
import { InviteDialog, PermissionsDialog, USERS_PATH } from './user-dialogs.tsx';

function standingOf({ role, permissions }: AccountUser, templates: Template[]): string {
  if (role === 'owner') return 'Owner';
  const same = templates.find(
    (template) => template.permissions.toSorted().join() === permissions.toSorted().join(),
  );
  return same?.name ?? countOf(permissions.length, 'permission');
}

function exportRows({
  users,
  templates,
}: {
  users: AccountUser[];
  templates: Template[];
}): Cell[][] {
  return [
    ['Name', 'E-mail', 'Role', 'Permissions', 'Last login'],
    ...users.map((user) => [
      nameOrEmail(user),
      user.email,
      standingOf(user, templates),
      user.permissions.join(', '),
      user.lastLogin,
    ]),
  ];
}

export function UsersPage(): ReactNode {
  const { can, account, user: me } = useApp();
  const source = useServerData<{ users: AccountUser[]; templates: Template[] }>(USERS_PATH);
  const { data } = source;
  const [open, setOpen] = useState<AccountUser | 'invite'>();
  const dialog = {
    templates: data?.templates ?? [],
    onSaved: source.reload,
    onClose: () => setOpen(undefined),
  };
  const invite = can('UserCreate') && (
    <OnlineButton variant="primary" icon={UserPlus} onPress={() => setOpen('invite')}>
      Invite user
    </OnlineButton>
  );

  function row(user: AccountUser, templates: Template[]): ReactNode {
    const name = nameOrEmail(user);
    const inReach = account.role === 'owner' || user.role !== 'owner';
    const title = (
      <Inline>
        <strong>{name}</strong>
        <Badge tone={user.role === 'owner' ? 'special' : 'neutral'}>
          {standingOf(user, templates)}
        </Badge>
        {!user.hasUsername && <Badge tone="warning">Invited</Badge>}
        {user.hasMfa && <Badge tone="success">2FA</Badge>}
      </Inline>
    );
    return (
      <Item
        key={user.uuid}
        title={title}
        detail={
          <>
            {user.email}
            {user.lastLogin && (
              <>
                {' '}
                · last login <Age of={user.lastLogin} />
              </>
            )}
          </>
        }
      >
        {inReach && can('UserEdit') && (
          <OnlineButton aria-label={`Permissions of ${name}`} onPress={() => setOpen(user)}>
            Permissions
          </OnlineButton>
        )}
        {inReach &&
          can('UserDelete') &&
          user.permissions.every((each) => can(each)) &&
          user.uuid !== me.uuid && (
            <DeleteButton
              verb="Remove"
              name={name}
              path={`${USERS_PATH}/${user.uuid}`}
              onDone={source.reload}
            >
              {user.hasUsername
                ? 'They lose access at once, and changes that their devices have not sent will never arrive.'
                : 'Their link stops working.'}
            </DeleteButton>
          )}
      </Item>
    );
  }

  return (
    <Page
      title="Users"
      subtitle="Who works in this account, and what they may do."
      size="narrow"
      actions={
        <>
          {data && <ExportButton fileName="users.csv" rows={() => exportRows(data)} />}
          {invite}
        </>
      }
    >
      <Card>
        <FromServer source={source}>
          {({ users, templates }) => (
            <ItemList>{users.map((user) => row(user, templates))}</ItemList>
          )}
        </FromServer>
      </Card>
      {open === 'invite' && <InviteDialog {...dialog} />}
      {typeof open === 'object' && <PermissionsDialog {...dialog} user={open} />}
    </Page>
  );
}
