import type { ReactNode } from 'react';
import type { MailSettings } from '../../../domain/wire/mail.ts';
import { api } from '../../api/client.ts';
import { DeleteButton } from '../../api/delete-button.tsx';
import { ServerButton } from '../../api/server-button.tsx';
import { FromServer } from '../../api/server-data.tsx';
import { useServerData } from '../../api/use-server-data.ts';
import { FieldRow } from '../../forms/form.tsx';
import { RowList } from '../../forms/row-list.tsx';
import { wholeNumber } from '../../forms/rules.ts';
import { useForm } from '../../forms/use-form.ts';
import { showToast } from '../../state/toasts.ts';
import { Switch, TextField } from '../../ui/fields.tsx';
import { Inline } from '../../ui/layout.tsx';
import { Choice, SettingsCard, SettingsPage } from '../settings/settings-card.tsx';
import { useSettingsForm } from '../settings/use-settings-form.ts';

const PATH = '/api/account/mail';
const SECURITIES = [
  ['starttls', 'STARTTLS'],
  ['tls', 'TLS'],
  ['none', 'None'],
] as const;

interface MailState {
  mail: MailSettings | null;
  operatorMail: boolean;
}

export function EmailPage(): ReactNode {
  const source = useServerData<MailState>(PATH);
  const form = useSettingsForm({
    notification_addresses: 'Addresses',
    forward_orders: 'Forward new orders',
    forward_others: 'Forward other notices',
  });
  const addresses = form.field('notification_addresses');

  return (
    <SettingsPage title="E-mail Settings">
      <FromServer source={source}>
        {(state) => <MailServer {...state} reload={source.reload} />}
      </FromServer>
      <SettingsCard
        title="Notifications"
        about="Who hears from Packhouse by mail, and about what."
        form={form}
      >
        <RowList
          noun="address"
          value={addresses.value.map((email) => ({ email }))}
          onChange={(rows) => addresses.onChange(rows.map(({ email }) => email))}
          blank={() => ({ email: '' })}
        >
          {({ email }, change, index) => (
            <TextField
              label="Notification address"
              type="email"
              value={email}
              error={form.errorAt(`notification_addresses.${index}`)}
              onChange={(text) => change({ email: text })}
            />
          )}
        </RowList>
        <Switch
          {...form.field('forward_orders')}
          help="A mail for each order from a channel, without the buyer's details."
        />
        <Switch
          {...form.field('forward_others')}
          help="What appears behind the bell, such as a channel that has stopped answering."
        />
      </SettingsCard>
    </SettingsPage>
  );
}

function MailServer({ mail, operatorMail, reload }: MailState & { reload: () => void }): ReactNode {
  const blank: MailSettings = {
    host: '',
    port: 587,
    security: 'starttls',
    username: '',
    from: '',
    appUrl: location.origin,
  };
  const saved = mail ?? blank;
  const form = useForm({
    initial: { ...saved, port: String(saved.port), password: '' },
    fields: {
      host: { label: 'Host', rules: 'required' },
      port: { label: 'Port', rules: 'required|min:1|max:65535', check: wholeNumber },
      security: { label: 'Encryption' },
      username: { label: 'User name' },
      password: { label: 'Password' },
      from: { label: 'Send as', rules: 'required' },
      appUrl: { label: 'Address of Packhouse', rules: 'required' },
    },
    async onSubmit({ port, password, ...rest }) {
      const result = await api('PUT', PATH, {
        ...rest,
        port: Number(port),
        password: password || undefined,
      });
      if (result.success) {
        showToast('Mail server saved.');
        reload();
      }
      return result;
    },
  });

  const about = operatorMail
    ? 'This server already sends mail. Enter your own here to use it instead.'
    : 'Needed for invitations, password resets and notices.';
  return (
    <SettingsCard title="Mail server (SMTP)" about={about} form={form}>
      <FieldRow>
        <TextField {...form.field('host')} placeholder="smtp.example.com" />
        <TextField {...form.field('port')} inputMode="numeric" />
        <Choice {...form.field('security')} choices={SECURITIES} />
      </FieldRow>
      <FieldRow>
        <TextField {...form.field('username')} autoComplete="off" />
        <TextField
          {...form.field('password')}
          type="password"
          autoComplete="new-password"
          placeholder={mail?.username ? 'Saved. Type to replace it.' : undefined}
        />
      </FieldRow>
      <FieldRow>
        <TextField {...form.field('from')} type="email" placeholder="shop@example.com" />
        <TextField {...form.field('appUrl')} type="url" help="Links in mail lead here." />
      </FieldRow>
      {!form.dirty && (mail !== null || operatorMail) && (
        <Inline>
          <ServerButton
            call={() => api<{ message: string }>('POST', `${PATH}/test`)}
            onSuccess={({ message }) => showToast(message)}
          >
            Send a test message
          </ServerButton>
          {mail && (
            <DeleteButton verb="Remove" name="this mail server" path={PATH} onDone={reload}>
              Nothing more is sent through it.
            </DeleteButton>
          )}
        </Inline>
      )}
    </SettingsCard>
  );
}
