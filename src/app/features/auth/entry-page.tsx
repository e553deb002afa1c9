import { Navigate } from '@tanstack/react-router';
import type { ReactNode } from 'react';
import type { SetupState } from '../../../domain/wire/auth.ts';
import { useServerData } from '../../api/use-server-data.ts';
import { useSession } from '../../state/session.ts';
import { FirstRun } from './first-run.tsx';
import { Login } from './login.tsx';

/** The login screen, or on a server without an account the page that makes the first one. */
export function EntryPage(): ReactNode {
  const state = useSession();
  const setup = useServerData<SetupState>(state.kind === 'signed-out' ? '/api/setup' : null);

  if (state.kind === 'signed-in') return <Navigate to="/" replace />;
  if (state.kind === 'starting') return null;
  if (setup.data?.open) return <FirstRun codeRequired={setup.data.codeRequired} />;
  const known = setup.data !== undefined || setup.failure !== undefined || state.why !== undefined;
  return known && <Login why={state.why} offersDemo={setup.data?.demo ?? false} />;
}
