import { useState, type ComponentProps, type ReactNode } from 'react';
import { useSnapshot } from 'valtio';
import { connection } from '../state/connection.ts';
import { showError } from '../state/toasts.ts';
import { Button } from '../ui/button.tsx';
import { explain, type Result } from './client.ts';

function useOffline(): boolean {
  return useSnapshot(connection).status === 'offline';
}

/** A button for what cannot be queued. Offline it is disabled, and says why. */
export function OnlineButton({ children, ...props }: ComponentProps<typeof Button>): ReactNode {
  const offline = useOffline();
  return (
    <Button {...props} isDisabled={offline || props.isDisabled}>
      {children}
      {offline && ' (online only)'}
    </Button>
  );
}

interface Props<Body> extends Omit<ComponentProps<typeof Button>, 'onPress'> {
  call: () => Promise<Result<Body>>;
  onSuccess?: (body: Body) => void;
}

/** Makes one call, shows that it is under way, and reports a failure. */
export function ServerButton<Body>({ call, onSuccess, ...props }: Props<Body>): ReactNode {
  const [pending, setPending] = useState(false);

  async function run(): Promise<void> {
    setPending(true);
    const result = await call();
    setPending(false);
    if (result.success) onSuccess?.(result);
    else showError(explain(result));
  }

  return <OnlineButton {...props} isPending={pending} onPress={() => void run()} />;
}
