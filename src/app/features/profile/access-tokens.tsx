import { Plus } from 'lucide-react';
import { useState, type ReactNode } from 'react';
import type { AccessToken } from '../../../domain/wire/auth.ts';
import { api } from '../../api/client.ts';
import { DeleteButton } from '../../api/delete-button.tsx';
import { OnlineButton } from '../../api/server-button.tsx';
import { FromServer } from '../../api/server-data.tsx';
import { useServerData } from '../../api/use-server-data.ts';
import { useApp } from '../../data/context.tsx';
import { Form, FormActions } from '../../forms/form.tsx';
import { useForm } from '../../forms/use-form.ts';
import { Badge } from '../../ui/badge.tsx';
import { Button } from '../../ui/button.tsx';
import { TextField } from '../../ui/fields.tsx';
import { Item, ItemList } from '../../ui/item-list.tsx';
import { Card, Muted } from '../../ui/layout.tsx';
import { Dialog } from '../../ui/overlays.tsx';
import { QrCode, Secret } from '../../ui/secret.tsx';
import { Choice } from '../settings/settings-card.tsx';
import { PasswordCheck } from './password-check.tsx';
import { Usage } from './security.tsx';

const PATH = '/api/access-tokens';
const SCOPES = [
  ['full', 'Everything that you may do'],
  ['time-logger', 'The time logger alone'],
] as const;

const WORDING = {
  full: {
    title: 'Add access token',
    help: 'What will use it, such as Stock report script.',
    created: 'Copy your token now',
  },
  'time-logger': {
    title: 'Pair a phone',
    help: 'Which phone it is for. Its token reaches nothing but your time logs.',
    created: 'Scan this with the time logger',
  },
};

export function AccessTokens(): ReactNode {
  const source = useServerData<{ tokens: AccessToken[] }>(PATH);
  const [creating, setCreating] = useState(false);
  return (
    <Card
      title="Access tokens"
      actions={
        <OnlineButton icon={Plus} onPress={() => setCreating(true)}>
          Add token
        </OnlineButton>
      }
    >
      <FromServer source={source}>
        {({ tokens }) =>
          tokens.length === 0 ? (
            <Muted>None yet. A token lets a script act as you in this account.</Muted>
          ) : (
            <ItemList>
              {tokens.map((token) => (
                <Item
                  key={token.id}
                  title={
                    <>
                      {token.name} {token.scope === 'time-logger' && <Badge>Time logger</Badge>}
                    </>
                  }
                  detail={<Usage of={token} />}
                >
                  <DeleteButton
                    verb="Revoke"
                    name={token.name}
                    path={`${PATH}/${token.id}`}
                    onDone={source.reload}
                  >
                    Whatever uses it stops working at once.
                  </DeleteButton>
                </Item>
              ))}
            </ItemList>
          )
        }
      </FromServer>
      {creating && <NewToken onCreated={source.reload} onClose={() => setCreating(false)} />}
    </Card>
  );
}

interface NewTokenProps {
  /** Given, it is not asked for. */
  scope?: AccessToken['scope'];
  onCreated: () => void;
  onClose: () => void;
}

export function NewToken({ scope, onCreated, onClose }: NewTokenProps): ReactNode {
  const [created, setCreated] = useState<{ tokenStr: string; qrcode: string }>();
  const hasPassword = !useApp().account.demo;
  const form = useForm<Pick<AccessToken, 'name' | 'scope'> & { password: string }>({
    initial: { name: '', scope: scope ?? 'full', password: '' },
    fields: {
      name: { label: 'Name', rules: 'required' },
      scope: { label: 'May be used for' },
      password: { label: 'Password', rules: hasPassword ? 'required' : '' },
    },
    async onSubmit(values) {
      const result = await api<NonNullable<typeof created>>('POST', PATH, values);
      if (result.success) {
        setCreated(result);
        onCreated();
      }
      return result;
    },
  });

  const wording = WORDING[scope ?? 'full'];

  return (
    <Dialog title={created ? wording.created : wording.title} onClose={onClose}>
      {created ? (
        <>
          <Muted>It is not shown again.</Muted>
          <QrCode src={created.qrcode} label="The token as a QR code" />
          <Secret label="Access token">{created.tokenStr}</Secret>
          <FormActions>
            <Button variant="primary" onPress={onClose}>
              Done
            </Button>
          </FormActions>
        </>
      ) : (
        <Form form={form}>
          <TextField {...form.field('name')} help={wording.help} autoFocus />
          {!scope && <Choice {...form.field('scope')} choices={SCOPES} />}
          {hasPassword && <PasswordCheck {...form.field('password')} />}
          <FormActions>
            <Button type="submit" variant="primary" isPending={form.submitting}>
              Create token
            </Button>
          </FormActions>
        </Form>
      )}
    </Dialog>
  );
}
