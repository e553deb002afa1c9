import { useEffect, useRef, useState, type ReactNode } from 'react';
import { explain, type Result } from '../../api/client.ts';
import { OnlineButton } from '../../api/server-button.tsx';
import { FromServer } from '../../api/server-data.tsx';
import { useServerData } from '../../api/use-server-data.ts';
import { Form } from '../../forms/form.tsx';
import { SubmitRow } from '../../forms/submit-row.tsx';
import { useForm } from '../../forms/use-form.ts';
import { Banner } from '../../ui/banner.tsx';
import { TextField } from '../../ui/fields.tsx';
import { Muted, Page } from '../../ui/layout.tsx';
import { Dialog } from '../../ui/overlays.tsx';
import styles from './channels.module.css';

/** Hands the server the address that signing in led to. */
type Complete = (url: string) => Promise<Result<object>>;

interface Props {
  /** The service that the seller signs in to. */
  name: string;
  loginUrlPath: string;
  complete: Complete;
}

/** The button and dialog of a sign-in on another service's site. */
export function OutsideSignIn({ isFirst, ...props }: Props & { isFirst: boolean }): ReactNode {
  const [open, setOpen] = useState(false);
  return (
    <>
      <OnlineButton variant={isFirst ? 'primary' : 'secondary'} onPress={() => setOpen(true)}>
        {isFirst ? `Sign in to ${props.name}` : 'Sign in again'}
      </OnlineButton>
      {open && <SignInDialog {...props} onClose={() => setOpen(false)} />}
    </>
  );
}

function SignInDialog({
  name,
  loginUrlPath,
  complete,
  onClose,
}: Props & { onClose: () => void }): ReactNode {
  const source = useServerData<{ url: string }>(loginUrlPath);
  const form = useForm({
    initial: { url: '' },
    fields: { url: { label: 'Address of that page', rules: 'required' } },
    async onSubmit({ url }) {
      const result = await complete(url);
      if (result.success) onClose();
      return result;
    },
  });

  return (
    <Dialog title={`Sign in to ${name}`} onClose={onClose}>
      <FromServer source={source}>
        {({ url }) => (
          <Form form={form} guarded={false}>
            <ol className={styles.steps}>
              <li>
                <a href={url} target="_blank" rel="noreferrer">
                  Open {name} in a new tab
                </a>
                , and allow the access.
              </li>
              <li>If that ends back in Packhouse, you are done.</li>
              <li>
                If it ends on a page that does not load, copy that page&apos;s whole address here.
              </li>
            </ol>
            <TextField {...form.field('url')} autoComplete="off" placeholder="https://…?code=…" />
            <SubmitRow needsNetwork isPending={form.submitting}>
              Finish signing in
            </SubmitRow>
          </Form>
        )}
      </FromServer>
    </Dialog>
  );
}

interface LandingProps {
  title: string;
  failureTitle: string;
  back: ReactNode;
  complete: Complete;
}

/** Where a platform sends the browser back to. */
export function SignInLanding({ title, failureTitle, back, complete }: LandingProps): ReactNode {
  // The router may write the address anew, so the page's own first address is what counts.
  const [address] = useState(
    () => performance.getEntriesByType('navigation')[0]?.name ?? location.href,
  );
  const hasAnswer = new URL(address).searchParams.has('state');
  const [problem, setProblem] = useState(hasAnswer ? undefined : 'No sign-in led here.');
  const isSent = useRef(!hasAnswer);

  useEffect(() => {
    // A code works only once.
    if (isSent.current) return;
    isSent.current = true;
    void complete(address).then((result) => result.success || setProblem(explain(result)));
  });

  return (
    <Page title={title} size="narrow">
      {problem === undefined ? (
        <Muted>Finishing the sign-in…</Muted>
      ) : (
        <Banner tone="danger" title={failureTitle} action={back}>
          {problem}
        </Banner>
      )}
    </Page>
  );
}
