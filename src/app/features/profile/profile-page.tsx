import { useState, type ReactNode } from 'react';
import { api, type Result } from '../../api/client.ts';
import { useApp } from '../../data/context.tsx';
import { FieldRow } from '../../forms/form.tsx';
import { useForm } from '../../forms/use-form.ts';
import { refreshSignIn } from '../../state/session.ts';
import { showToast } from '../../state/toasts.ts';
import { TextField } from '../../ui/fields.tsx';
import { Page } from '../../ui/layout.tsx';
import { longEnough } from '../auth/password-rule.ts';
import { NAME_FIELDS, NameFields } from '../auth/person-fields.tsx';
import { SettingsCard } from '../settings/settings-card.tsx';
import { AccessTokens } from './access-tokens.tsx';
import { Credentials, Devices } from './security.tsx';
import { TimeLoggerCard } from './time-logger.tsx';

export function ProfilePage(): ReactNode {
  const { uuid, first_name, last_name, username, email } = useApp().user;
  const [pairings, setPairings] = useState(0);
  const [saves, setSaves] = useState(0);

  async function save(changes: object, confirmation: string): Promise<Result<object>> {
    const result = await api('PUT', `/api/user/${uuid}`, changes);
    if (result.success) {
      await refreshSignIn();
      setSaves(saves + 1);
      showToast(confirmation);
    }
    return result;
  }

  const profile = useForm({
    initial: { first_name, last_name, username, email, current_password: '' },
    fields: {
      ...NAME_FIELDS,
      username: { label: 'Login ID', rules: 'required' },
      email: { label: 'E-mail', rules: 'required' },
      current_password: { label: 'Your password' },
    },
    onSubmit: (_values, changed) => save(changed, 'Profile saved.'),
  });
  const password = useForm({
    initial: { current_password: '', password: '' },
    fields: {
      current_password: { label: 'Present password', rules: 'required' },
      password: { label: 'New password', rules: 'required', check: longEnough },
    },
    onSubmit: (values) =>
      save(values, 'Password changed. Your other devices have been logged out.'),
  });
  const changesLogin = profile.values.username !== username || profile.values.email !== email;

  return (
    <Page title="My Profile" size="narrow">
      <SettingsCard title="Profile" form={profile}>
        <NameFields form={profile} />
        <FieldRow>
          <TextField {...profile.field('username')} autoComplete="username" />
          <TextField {...profile.field('email')} type="email" />
        </FieldRow>
        {changesLogin && (
          <TextField
            {...profile.field('current_password')}
            type="password"
            autoComplete="current-password"
            help="Needed to change how you log in."
          />
        )}
      </SettingsCard>
      <SettingsCard
        title="Password"
        about="Changing it logs you out on every other device, and revokes your scripts' access tokens."
        form={password}
      >
        <FieldRow>
          <TextField {...password.field('current_password')} type="password" autoComplete="off" />
          <TextField {...password.field('password')} type="password" autoComplete="new-password" />
        </FieldRow>
      </SettingsCard>
      <Credentials />
      <Devices revision={saves} />
      <TimeLoggerCard onPaired={() => setPairings(pairings + 1)} />
      <AccessTokens key={`${saves}:${pairings}`} />
    </Page>
  );
}
