import { useCanGoBack, useRouter, type ErrorComponentProps } from '@tanstack/react-router';
import { CloudDownload, CloudOff, Compass, Lock, TriangleAlert, Truck } from 'lucide-react';
import type { ReactNode } from 'react';
import { useSnapshot } from 'valtio';
import { messageOf } from '../../domain/refusal.ts';
import { countOf } from '../format.ts';
import { connection } from '../state/connection.ts';
import { useSession } from '../state/session.ts';
import { applyUpdate } from '../state/updates.ts';
import { Button, LinkButton } from '../ui/button.tsx';
import { EmptyState } from '../ui/layout.tsx';

export function NotFound(): ReactNode {
  const { history } = useRouter();
  const signedIn = useSession().kind === 'signed-in';
  const actions = (
    <>
      {useCanGoBack() && <Button onPress={() => history.back()}>Go Back</Button>}
      <LinkButton variant="primary" to={signedIn ? '/' : '/login'}>
        {signedIn ? 'Dashboard' : 'Login'}
      </LinkButton>
    </>
  );
  return (
    <EmptyState icon={Compass} title="Page Not Found" action={actions}>
      Sorry, we couldn't find the page you're looking for.
    </EmptyState>
  );
}

export function NotFoundPage(): ReactNode {
  return (
    <main style={{ display: 'flex', minHeight: '100dvh' }}>
      <NotFound />
    </main>
  );
}

export function NotPermitted(): ReactNode {
  return (
    <EmptyState icon={Lock} title="You don't have access to this screen">
      Ask the account's owner for the permission.
    </EmptyState>
  );
}

export function ShippingOff(): ReactNode {
  const action = (
    <LinkButton variant="primary" to="/account/shipping/stamps">
      Open Postage
    </LinkButton>
  );
  return (
    <EmptyState icon={Truck} title="Buying labels is switched off" action={action}>
      Switch it on and connect a postage account. Until then, mark orders as shipped in Ready to
      Ship.
    </EmptyState>
  );
}

export function ScreenError({ error }: ErrorComponentProps): ReactNode {
  const { outdated } = useSnapshot(connection);
  const reload = (
    <Button variant="primary" onPress={() => void applyUpdate()}>
      Reload
    </Button>
  );
  return (
    <EmptyState
      icon={TriangleAlert}
      title={outdated ? 'Packhouse was updated in another tab' : 'This screen could not be shown'}
      action={reload}
    >
      {!outdated && messageOf(error)} Your unsent changes are safe.
    </EmptyState>
  );
}

/** Stands in for any list while the mirror is empty, so that "none" is never claimed without knowing. */
export function NotDownloaded({ what }: { what: string }): ReactNode {
  const { status, downloaded, problem } = useSnapshot(connection);
  if (status === 'offline' || status === 'failing') {
    return (
      <EmptyState icon={CloudOff} title={`${what} not downloaded yet`}>
        {status === 'failing'
          ? problem
          : 'Connect this device to the server once. After that it works without a network.'}
      </EmptyState>
    );
  }
  return (
    <EmptyState icon={CloudDownload} title="Downloading your shop">
      {downloaded > 0
        ? `About ${countOf(downloaded, 'product')} so far.`
        : 'This happens once on each device.'}
    </EmptyState>
  );
}
