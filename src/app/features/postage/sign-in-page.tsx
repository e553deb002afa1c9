import { Link, useNavigate } from '@tanstack/react-router';
import type { ReactNode } from 'react';
import type { PostageAccount } from '../../../domain/wire/shipping.ts';
import { api, type Result } from '../../api/client.ts';
import { OutsideSignIn, SignInLanding } from '../channels/outside-sign-in.tsx';

async function complete(url: string, then: () => unknown): Promise<Result<object>> {
  const result = await api('POST', '/api/shipping/account/oauth', { url });
  if (result.success) await then();
  return result;
}

export function PostageSignIn({
  account,
  onChange,
}: {
  account: PostageAccount;
  onChange: () => void;
}): ReactNode {
  return (
    <OutsideSignIn
      name={account.providerName}
      isFirst={account.awaitsSignIn}
      loginUrlPath="/api/shipping/account/oauth-login-url"
      complete={(url) => complete(url, onChange)}
    />
  );
}

export function PostageSignedInPage(): ReactNode {
  const navigate = useNavigate();
  const to = '/account/shipping/stamps';
  return (
    <SignInLanding
      title="Postage Sign-in"
      failureTitle="The postage account is not connected"
      back={<Link to={to}>Postage</Link>}
      complete={(url) => complete(url, () => navigate({ to, replace: true }))}
    />
  );
}
