import { useState, type ReactNode } from 'react';
import { nameOrEmail } from '../../../domain/accounts/people.ts';
import type { AccountUser, Invitation, Template } from '../../../domain/wire/account.ts';
import { api } from '../../api/client.ts';
import { FieldRow, Form, FormActions, SaveBar } from '../../forms/form.tsx';
import { SubmitRow } from '../../forms/submit-row.tsx';
import { useForm } from '../../forms/use-form.ts';
import { showToast } from '../../state/toasts.ts';
import { Button } from '../../ui/button.tsx';
import { TextField } from '../../ui/fields.tsx';
import { Dialog } from '../../ui/overlays.tsx';
import { Secret } from '../../ui/secret.tsx';
import { NAME_FIELDS } from '../auth/person-fields.tsx';
import { PermissionEditor } from './permission-editor.tsx';

export const USERS_PATH = '/api/account/users';
const GRANT_FIELDS = { role: { label: 'Role' }, permissions: { label: 'Permissions' } };

interface Props {
  templates: Template[];
  onSaved: () => void;
  onClose: () => void;
}

export function InviteDialog({ templates, onSaved, onClose }: Props): ReactNode {
  const [sent, setSent] = useState<{ path: string; message: string }>();
  const form = useForm<Required<Invitation>>({
    initial: { email: '', first_name: '', last_name: '', role: 'user', permissions: [] },
    fields: { email: { label: 'E-mail', rules: 'required' }, ...NAME_FIELDS, ...GRANT_FIELDS },
    async onSubmit(values) {
      const result = await api<{ path: string }>('POST', USERS_PATH, values);
      if (result.success) {
        setSent(result);
        onSaved();
      }
      return result;
    },
  });

  if (sent) {
    return (
      <Dialog title="Invitation ready" onClose={onClose}>
        <p>{sent.message} The link works once, for seven days, for whoever has it.</p>
        <Secret label="Invitation link">{location.origin + sent.path}</Secret>
        <FormActions>
          <Button variant="primary" onPress={onClose}>
            Done
          </Button>
        </FormActions>
      </Dialog>
    );
  }
  return (
    <Dialog title="Invite a user" wide onClose={onClose}>
      <Form form={form}>
        <FieldRow>
          <TextField {...form.field('email')} type="email" autoComplete="off" autoFocus />
          <TextField {...form.field('first_name')} autoComplete="off" />
          <TextField {...form.field('last_name')} autoComplete="off" />
        </FieldRow>
        <PermissionEditor
          role={form.field('role')}
          permissions={form.field('permissions')}
          templates={templates}
        />
        <SubmitRow isPending={form.submitting}>Invite</SubmitRow>
      </Form>
    </Dialog>
  );
}

export function PermissionsDialog({
  user,
  templates,
  onSaved,
  onClose,
}: Props & { user: AccountUser }): ReactNode {
  const form = useForm({
    initial: { role: user.role, permissions: user.permissions },
    fields: GRANT_FIELDS,
    async onSubmit(values) {
      const result = await api('PUT', `${USERS_PATH}/${user.uuid}/permissions`, values);
      if (result.success) {
        showToast(result.message);
        onSaved();
        onClose();
      }
      return result;
    },
  });
  return (
    <Dialog title={`What ${nameOrEmail(user)} may do`} wide onClose={onClose}>
      <Form form={form}>
        <PermissionEditor
          role={form.field('role')}
          permissions={form.field('permissions')}
          templates={templates}
        />
        <SaveBar form={form} />
      </Form>
    </Dialog>
  );
}
