import type { ReactNode } from 'react';
import { OnlineButton } from '../api/server-button.tsx';
import { Button } from '../ui/button.tsx';
import { FormActions } from './form.tsx';

interface Props {
  /** For a form that goes straight to the server, and not into the outbox. */
  needsNetwork?: boolean;
  isDisabled?: boolean;
  isPending?: boolean;
  children: ReactNode;
}

/** Ends a form whose only action is to submit it. */
export function SubmitRow({ needsNetwork = false, ...props }: Props): ReactNode {
  const Submit = needsNetwork ? OnlineButton : Button;
  return (
    <FormActions>
      <Submit type="submit" variant="primary" {...props} />
    </FormActions>
  );
}
