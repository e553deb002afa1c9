import { Link } from '@tanstack/react-router';
import type { ReactNode } from 'react';
import { SignInLanding } from './outside-sign-in.tsx';
import { useSignInCompletion } from './sign-in.tsx';

export function SignedInPage(): ReactNode {
  return (
    <SignInLanding
      title="Channel Sign-in"
      failureTitle="The channel is not connected"
      back={<Link to="/account/channels">Channels</Link>}
      complete={useSignInCompletion()}
    />
  );
}
