import { useLocation, useNavigate } from '@tanstack/react-router';
import { useEffect, useState, type ReactNode } from 'react';
import { api, type Result } from '../../api/client.ts';
import { ServerButton } from '../../api/server-button.tsx';
import { Form } from '../../forms/form.tsx';
import { useForm } from '../../forms/use-form.ts';
import { useLogOut } from '../../shell/use-log-out.tsx';
import { refreshSignIn, signInWith, useSession } from '../../state/session.ts';
import { Banner } from '../../ui/banner.tsx';
import { Button, LinkButton } from '../../ui/button.tsx';
import { LoginForm } from './login-form.tsx';
import { NAME_FIELDS, NameFields, NEW_LOGIN_FIELDS, NewLoginFields } from './person-fields.tsx';
import { Splash } from './splash.tsx';

type Invitation = Record<'account' | 'email' | 'first_name' | 'last_name', string>;

export function InvitationPage(): ReactNode {
  const [token] = useState(useLocation().hash);
  const state = useSession();
  const logOut = useLogOut();
  const navigate = useNavigate();
  const [invitation, setInvitation] = useState<Result<Invitation>>();
  const [hasLogin, setHasLogin] = useState(false);
  useEffect(() => {
    if (token) void api<Invitation>('POST', '/api/invitations/read', { token }).then(setInvitation);
  }, [token]);

  if (!token || invitation?.success === false) {
    return (
      <Splash title="Invitation">
        <Banner tone="warning">
          {invitation?.message ?? 'Open the whole link from your invitation.'}
        </Banner>
        <LinkButton to="/login">Go to login</LinkButton>
      </Splash>
    );
  }
  if (!invitation || state.kind === 'starting') return null;

  async function join(): Promise<Result<object>> {
    const result = await api('POST', '/api/invitations/join', { token });
    return result.success ? refreshSignIn() : result;
  }

  return (
    <Splash
      title={`Join ${invitation.account}`}
      subtitle={`This invitation is for ${invitation.email}.`}
    >
      {'signIn' in state ? (
        <>
          <ServerButton
            variant="primary"
            call={join}
            onSuccess={() => void navigate({ to: '/account-select' })}
          >
            Join as {state.signIn.user.username}
          </ServerButton>
          <Button variant="quiet" onPress={logOut.start}>
            That is not me
          </Button>
          {logOut.warning}
        </>
      ) : (
        <>
          {hasLogin ? <LoginForm /> : <NewUser token={token} invitation={invitation} />}
          <Button variant="quiet" onPress={() => setHasLogin(!hasLogin)}>
            {hasLogin ? 'I am new to Packhouse' : 'I already have a login'}
          </Button>
        </>
      )}
    </Splash>
  );
}

function NewUser({
  token,
  invitation: { first_name, last_name },
}: {
  token: string;
  invitation: Invitation;
}): ReactNode {
  const navigate = useNavigate();
  const form = useForm({
    initial: { first_name, last_name, username: '', password: '' },
    fields: { ...NAME_FIELDS, ...NEW_LOGIN_FIELDS },
    async onSubmit(values) {
      const result = await signInWith('/api/invitations/accept', { ...values, token });
      if (result.success) await navigate({ to: '/', replace: true });
      return result;
    },
  });
  return (
    <Form form={form} guarded={false}>
      <NameFields form={form} />
      <NewLoginFields form={form} />
      <Button type="submit" variant="primary" isPending={form.submitting}>
        Join
      </Button>
    </Form>
  );
}
