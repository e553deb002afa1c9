import type { ReactNode } from 'react';
import type { PostageAccount } from '../../../domain/wire/shipping.ts';
import { api, type Result } from '../../api/client.ts';
import { OutsideSignIn } from '../channels/outside-sign-in.tsx';

export async function completeSignIn(url: string, then: () => unknown): Promise<Result<object>> {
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
      complete={(url) => completeSignIn(url, onChange)}
    />
  );
}
