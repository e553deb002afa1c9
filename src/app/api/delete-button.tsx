import { useState, type ReactNode } from 'react';
import { showError, showToast } from '../state/toasts.ts';
import { Confirm } from '../ui/confirm.tsx';
import { api, explain } from './client.ts';
import { OnlineButton } from './server-button.tsx';

const PAST = { Delete: 'deleted', Remove: 'removed', Revoke: 'revoked' };

interface Props {
  verb?: keyof typeof PAST;
  /** What kind of thing it is, for the confirming button: "Delete vendor". */
  noun?: string;
  name: string;
  path: string;
  onDone: () => unknown;
  /** What will follow from it. */
  children: ReactNode;
}

/** Deletes something on the server, after asking. */
export function DeleteButton({
  verb = 'Delete',
  noun,
  name,
  path,
  onDone,
  children,
}: Props): ReactNode {
  const [asking, setAsking] = useState(false);

  async function remove(): Promise<void> {
    const result = await api('DELETE', path);
    if (!result.success) {
      showError(explain(result));
      return;
    }
    showToast(`${name} ${PAST[verb]}.`);
    await onDone();
  }

  return (
    <>
      <OnlineButton variant="danger" aria-label={`${verb} ${name}`} onPress={() => setAsking(true)}>
        {verb}
      </OnlineButton>
      {asking && (
        <Confirm
          title={`${verb} ${name}?`}
          confirmLabel={noun ? `${verb} ${noun}` : verb}
          onConfirm={remove}
          onClose={() => setAsking(false)}
        >
          {children}
        </Confirm>
      )}
    </>
  );
}
