import { Outlet, useMatches } from '@tanstack/react-router';
import { useEffect, type ReactNode } from 'react';
import { Toasts } from './toasts.tsx';

export function RootLayout(): ReactNode {
  const title = useMatches({
    select(matches) {
      const { staticData, params = {} } = matches.at(-1) ?? {};
      // A screen about one listing is named for it too.
      return [staticData?.title, 'locator' in params && params.locator].filter(Boolean).join(' ');
    },
  });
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
