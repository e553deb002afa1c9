import { useNavigate } from '@tanstack/react-router';
import type { ReactNode } from 'react';
import type { ChannelDetail } from '../../../domain/wire/channel.ts';
import { api, type Result } from '../../api/client.ts';
import { OutsideSignIn } from './outside-sign-in.tsx';

export function useSignInCompletion(): (url: string) => Promise<Result<object>> {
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
  return (
    <OutsideSignIn
      name={channel.typeName}
      isFirst={channel.awaitsSignIn}
      loginUrlPath={`/api/channels/${channel.id}/oauth-login-url`}
      complete={useSignInCompletion()}
    />
  );
}
