import { useState, type ReactNode } from 'react';
import { FormActions } from '../forms/form.tsx';
import { Button } from './button.tsx';
import { Dialog } from './overlays.tsx';

interface Props {
  title: string;
  /** Names the action, as in "Discard change". */
  confirmLabel: string;
  cancelLabel?: string;
  variant?: 'danger' | 'primary';
  onConfirm: () => unknown;
  onClose: () => void;
  children: ReactNode;
}

/** For what cannot be undone. Everything else just happens, and offers Undo. */
export function Confirm({
  title,
  confirmLabel,
  cancelLabel = 'Cancel',
  variant = 'danger',
  onConfirm,
  onClose,
  children,
}: Props): ReactNode {
  const [busy, setBusy] = useState(false);

  async function confirm(): Promise<void> {
    setBusy(true);
    await onConfirm();
    onClose();
  }

  return (
    <Dialog title={title} onClose={onClose}>
      <p>{children}</p>
      <FormActions>
        <Button onPress={onClose}>{cancelLabel}</Button>
        <Button variant={variant} isPending={busy} onPress={() => void confirm()}>
          {confirmLabel}
        </Button>
      </FormActions>
    </Dialog>
  );
}
