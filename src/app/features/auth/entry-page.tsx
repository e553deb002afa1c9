import { Navigate } from '@tanstack/react-router';
import type { ReactNode } from 'react';
import type { SetupState } from '../../../domain/wire/auth.ts';
import { useServerData } from '../../api/use-server-data.ts';
import { flash } from '../../state/flash.ts';
import { useSession } from '../../state/session.ts';
import { FirstRun } from './first-run.tsx';
import { Login } from './login.tsx';

/** The login screen, or on a server without an account the page that makes the first one. */
export function EntryPage(): ReactNode {
  const { kind } = useSession();
  const setup = useServerData<SetupState>(kind === 'signed-out' ? '/api/setup' : null);

  if (kind === 'starting') return null;
  if (kind !== 'signed-out')
    return <Navigate to={kind === 'signed-in' ? '/' : '/account-select'} replace />;
  if (setup.data?.open) return <FirstRun codeRequired={setup.data.codeRequired} />;
  const known =
    setup.data !== undefined || setup.failure !== undefined || flash.current !== undefined;
  return known && <Login setup={setup.data} />;
}
