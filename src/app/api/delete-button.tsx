import { useState, type ReactNode } from 'react';
import { showError } from '../state/toasts.ts';
import { Confirm } from '../ui/confirm.tsx';
import { api, explain } from './client.ts';
import { OnlineButton } from './server-button.tsx';

interface Props {
  /** Such as "Revoke". */
  verb: string;
  name: string;
  path: string;
  onDone: () => void;
  /** What will follow from it. */
  children: ReactNode;
}

/** Deletes something on the server, after asking. */
export function DeleteButton({ verb, name, path, onDone, children }: Props): ReactNode {
  const [asking, setAsking] = useState(false);

  async function remove(): Promise<void> {
    const result = await api('DELETE', path);
    if (result.success) onDone();
    else showError(explain(result));
  }

  return (
    <>
      <OnlineButton variant="danger" aria-label={`${verb} ${name}`} onPress={() => setAsking(true)}>
        {verb}
      </OnlineButton>
      {asking && (
        <Confirm
          title={`${verb} ${name}?`}
          confirmLabel={verb}
          onConfirm={remove}
          onClose={() => setAsking(false)}
        >
          {children}
        </Confirm>
      )}
    </>
  );
}
