import { Link, useNavigate } from '@tanstack/react-router';
import type { ReactNode } from 'react';
import { SignInLanding } from '../channels/outside-sign-in.tsx';
import { completeSignIn } from './sign-in.tsx';

export function PostageSignedInPage(): ReactNode {
  const navigate = useNavigate();
  const to = '/account/shipping/stamps';
  return (
    <SignInLanding
      title="Postage Sign-in"
      failureTitle="The postage account is not connected"
      back={<Link to={to}>Postage</Link>}
      complete={(url) => completeSignIn(url, () => navigate({ to, replace: true }))}
    />
  );
}
