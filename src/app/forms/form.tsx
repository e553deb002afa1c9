import { useBlocker } from '@tanstack/react-router';
import type { ReactNode } from 'react';
import { Button } from '../ui/button.tsx';
import { Dialog } from '../ui/overlays.tsx';
import { BareForm } from './bare-form.tsx';
import styles from './form.module.css';
import type { FormState } from './use-form.ts';

type AnyForm = Pick<FormState<object>, 'submit' | 'reset' | 'message' | 'dirty' | 'submitting'>;

interface FormProps {
  form: AnyForm;
  /** Off for forms, such as login, whose content is no loss. */
  guarded?: boolean;
  children: ReactNode;
}

export function Form({ form, guarded = true, children }: FormProps): ReactNode {
  return (
    <BareForm form={form}>
      {children}
      {guarded && form.dirty && !form.submitting && <UnsavedGuard />}
    </BareForm>
  );
}

export function UnsavedGuard(): ReactNode {
  const blocker = useBlocker({
    shouldBlockFn: ({ current, next }) => current.pathname !== next.pathname,
    withResolver: true,
  });
  if (blocker.status !== 'blocked') return null;
  return (
    <Dialog title="Leave without saving?" onClose={blocker.reset}>
      <p>What you have changed on this screen will be lost.</p>
      <FormActions>
        <Button variant="danger" onPress={blocker.proceed}>
          Leave
        </Button>
        <Button variant="primary" onPress={blocker.reset}>
          Keep editing
        </Button>
      </FormActions>
    </Dialog>
  );
}

/** Fields side by side where there is room. */
export function FieldRow({ children }: { children: ReactNode }): ReactNode {
  return <div className={styles.row}>{children}</div>;
}

export function FormActions({ children }: { children: ReactNode }): ReactNode {
  return <div className={styles.actions}>{children}</div>;
}

/** The bar appears at the first key, and may do so over the field that is being typed in. */
function uncoverFocus(bar: HTMLElement | null): void {
  const field = document.activeElement;
  if (!bar || !field) return;
  const [covering, focused] = [bar.getBoundingClientRect(), field.getBoundingClientRect()];
  if (focused.bottom > covering.top && focused.top < covering.bottom)
    field.scrollIntoView({ block: 'center' });
}

/** Appears only when something has changed. */
export function SaveBar({ form }: { form: AnyForm }): ReactNode {
  if (!form.dirty) return null;
  return (
    <div ref={uncoverFocus} className={styles.saveBar}>
      <span>Unsaved changes</span>
      <Button onPress={form.reset}>Discard</Button>
      <Button type="submit" variant="primary" isPending={form.submitting}>
        Save
      </Button>
    </div>
  );
}
