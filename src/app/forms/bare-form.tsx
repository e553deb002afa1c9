import type { ReactNode } from 'react';
import { Banner } from '../ui/banner.tsx';
import styles from './form.module.css';
import type { FormState } from './use-form.ts';

interface Props {
  form: Pick<FormState<object>, 'submit' | 'message'>;
  children: ReactNode;
}

/** A form with no guard against leaving it, and so no need of the router. */
export function BareForm({ form, children }: Props): ReactNode {
  return (
    <form
      className={styles.form}
      noValidate
      onSubmit={(event) => {
        event.preventDefault();
        // React would otherwise pass a dialog's submit on to the form that opened it.
        event.stopPropagation();
        void form.submit();
      }}
    >
      {form.message && <Banner tone="danger">{form.message}</Banner>}
      {children}
    </form>
  );
}
