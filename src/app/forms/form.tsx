import type { ReactNode } from 'react';
import { Banner } from '../ui/banner.tsx';
import { Button } from '../ui/button.tsx';
import styles from './form.module.css';
import type { FormState } from './use-form.ts';

type AnyForm = Pick<FormState<object>, 'submit' | 'reset' | 'message' | 'dirty' | 'submitting'>;

export function Form({ form, children }: { form: AnyForm; children: ReactNode }): ReactNode {
  return (
    <form
      className={styles.form}
      noValidate
      onSubmit={(event) => {
        event.preventDefault();
        void form.submit();
      }}
    >
      {form.message && <Banner tone="danger">{form.message}</Banner>}
      {children}
    </form>
  );
}

/** Fields side by side where there is room. */
export function FieldRow({ children }: { children: ReactNode }): ReactNode {
  return <div className={styles.row}>{children}</div>;
}

export function FormActions({ children }: { children: ReactNode }): ReactNode {
  return <div className={styles.actions}>{children}</div>;
}

/** Appears only when something has changed. */
export function SaveBar({ form }: { form: AnyForm }): ReactNode {
  if (!form.dirty) return null;
  return (
    <div className={styles.saveBar}>
      <span>Unsaved changes</span>
      <Button onPress={form.reset}>Discard</Button>
      <Button type="submit" variant="primary" isPending={form.submitting}>
        Save
      </Button>
    </div>
  );
}
