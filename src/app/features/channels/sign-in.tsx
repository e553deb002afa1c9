import { Link, useNavigate } from '@tanstack/react-router';
import { useEffect, useRef, useState, type ReactNode } from 'react';
import type { ChannelDetail } from '../../../domain/wire/channel.ts';
import { api, explain, type Result } from '../../api/client.ts';
import { OnlineButton } from '../../api/server-button.tsx';
import { FromServer } from '../../api/server-data.tsx';
import { useServerData } from '../../api/use-server-data.ts';
import { Form, FormActions } from '../../forms/form.tsx';
import { useForm } from '../../forms/use-form.ts';
import { Banner } from '../../ui/banner.tsx';
import { TextField } from '../../ui/fields.tsx';
import { Muted, Page } from '../../ui/layout.tsx';
import { Dialog } from '../../ui/overlays.tsx';
import styles from './channels.module.css';

function useCompletion(): (url: string) => Promise<Result<object>> {
  const navigate = useNavigate();
  return async (url) => {
    const result = await api<{ channel: ChannelDetail }>('POST', '/api/channels/oauth', { url });
    if (result.success) {
      const params = { channel: String(result.channel.id) };
      await navigate({ to: '/account/channels/$channel', params, replace: true });
    }
    return result;
  };
}

export function SignInButton({ channel }: { channel: ChannelDetail }): ReactNode {
  const [open, setOpen] = useState(false);
  return (
    <>
      <OnlineButton
        variant={channel.awaitsSignIn ? 'primary' : 'secondary'}
        onPress={() => setOpen(true)}
      >
        {channel.awaitsSignIn ? `Sign in to ${channel.typeName}` : 'Sign in again'}
      </OnlineButton>
      {open && <SignInDialog channel={channel} onClose={() => setOpen(false)} />}
    </>
  );
}

function SignInDialog({
  channel: { id, typeName },
  onClose,
}: {
  channel: ChannelDetail;
  onClose: () => void;
}): ReactNode {
  const source = useServerData<{ url: string }>(`/api/channels/${id}/oauth-login-url`);
  const complete = useCompletion();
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
    <Dialog title={`Sign in to ${typeName}`} onClose={onClose}>
      <FromServer source={source}>
        {({ url }) => (
          <Form form={form} guarded={false}>
            <ol className={styles.steps}>
              <li>
                <a href={url} target="_blank" rel="noreferrer">
                  Open {typeName} in a new tab
                </a>
                , and allow the access.
              </li>
              <li>If that ends back in Packhouse, you are done.</li>
              <li>
                If it ends on a page that does not load, copy that page&apos;s whole address here.
              </li>
            </ol>
            <TextField {...form.field('url')} autoComplete="off" placeholder="https://…?code=…" />
            <FormActions>
              <OnlineButton type="submit" variant="primary" isPending={form.submitting}>
                Finish signing in
              </OnlineButton>
            </FormActions>
          </Form>
        )}
      </FromServer>
    </Dialog>
  );
}

/** Where a platform sends the browser back to. */
export function SignedInPage(): ReactNode {
  const complete = useCompletion();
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
    <Page title="Channel Sign-in" size="narrow">
      {problem === undefined ? (
        <Muted>Finishing the sign-in…</Muted>
      ) : (
        <Banner
          tone="danger"
          title="The channel is not connected"
          action={<Link to="/account/channels">Channels</Link>}
        >
          {problem}
        </Banner>
      )}
    </Page>
  );
}
