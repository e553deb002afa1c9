import { useState, type ReactNode } from 'react';
import { api } from '../../api/client.ts';
import { OnlineButton } from '../../api/server-button.tsx';
import { Form, FormActions } from '../../forms/form.tsx';
import { useForm } from '../../forms/use-form.ts';
import { showToast } from '../../state/toasts.ts';
import { Button } from '../../ui/button.tsx';
import { Dialog } from '../../ui/overlays.tsx';
import { PasswordCheck } from './password-check.tsx';

interface Props {
  name: string;
  path: string;
  onDone: () => void;
  /** What will follow from it. */
  children: ReactNode;
}

/** Deletes a passkey or the authenticator app, after asking for the password. */
export function DeleteCredential({ name, path, onDone, children }: Props): ReactNode {
  const [asking, setAsking] = useState(false);
  const form = useForm({
    initial: { password: '' },
    fields: { password: { label: 'Password', rules: 'required' } },
    async onSubmit(values) {
      const result = await api('DELETE', path, values);
      if (result.success) {
        setAsking(false);
        showToast(`${name} deleted.`);
        onDone();
      }
      return result;
    },
  });

  function cancel(): void {
    form.reset();
    setAsking(false);
  }

  return (
    <>
      <OnlineButton variant="danger" aria-label={`Delete ${name}`} onPress={() => setAsking(true)}>
        Delete
      </OnlineButton>
      {asking && (
        <Dialog title={`Delete ${name}?`} onClose={cancel}>
          <p>{children}</p>
          <Form form={form} guarded={false}>
            <PasswordCheck {...form.field('password')} autoFocus />
            <FormActions>
              <Button onPress={cancel}>Cancel</Button>
              <Button type="submit" variant="danger" isPending={form.submitting}>
                Delete
              </Button>
            </FormActions>
          </Form>
        </Dialog>
      )}
    </>
  );
}
