import { Trash2 } from 'lucide-react';
import { useState, type ReactNode } from 'react';
import { api, explain } from '../api/client.ts';
import { OnlineButton } from '../api/server-button.tsx';
import { showError, showToast } from '../state/toasts.ts';
import { Confirm } from './confirm.tsx';

interface Props {
  /** Such as "vendor". */
  noun: string;
  name: string;
  path: string;
  onDeleted: () => unknown;
  /** What deleting it does. */
  children: ReactNode;
}

/** Deletes one record on the server, after asking. */
export function DeleteButton({ noun, name, path, onDeleted, children }: Props): ReactNode {
  const [asking, setAsking] = useState(false);

  async function remove(): Promise<void> {
    const result = await api('DELETE', path);
    if (!result.success) {
      showError(explain(result));
      return;
    }
    showToast(`${name} deleted.`);
    await onDeleted();
  }

  return (
    <>
      <OnlineButton icon={Trash2} onPress={() => setAsking(true)}>
        Delete
      </OnlineButton>
      {asking && (
        <Confirm
          title={`Delete ${name}?`}
          confirmLabel={`Delete ${noun}`}
          onConfirm={remove}
          onClose={() => setAsking(false)}
        >
          {children}
        </Confirm>
      )}
    </>
  );
}
