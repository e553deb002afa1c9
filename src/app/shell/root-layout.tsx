import { Outlet, useMatches } from '@tanstack/react-router';
import { useEffect, type ReactNode } from 'react';
import { Toasts } from './toasts.tsx';

export function RootLayout(): ReactNode {
  const title = useMatches({ select: (matches) => matches.at(-1)?.staticData.title });
  useEffect(() => {
    document.title = title ? `${title} · Packhouse` : 'Packhouse';
  }, [title]);

  return (
    <>
      <Outlet />
      <Toasts />
    </>
  );
}
