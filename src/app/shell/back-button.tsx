import { useRouter } from '@tanstack/react-router';
import { ArrowLeft } from 'lucide-react';
import { useEffect, useState, type ReactNode } from 'react';
import { Button } from '../ui/button.tsx';

import { segmentOf } from './sections.ts';

const WIPE_MS = 5000;

interface Remembered {
  label: string;
  href: string;
  pathname: string;
}

/** Remembers the titled screen, with its filters, from which one order, product or the like was opened. */
export function BackButton(): ReactNode {
  const router = useRouter();

  const [remembered, setRemembered] = useState<Remembered>();

  useEffect(() => {
    let wipeTimer: ReturnType<typeof setTimeout> | undefined;
    const leafAt = (pathname: string): ReturnType<typeof router.matchRoutes>[number] | undefined =>
      router.matchRoutes(pathname, {}).at(-1);

    const unsubscribe = router.subscribe(
      'onResolved',
      ({ fromLocation: from, toLocation: to, pathChanged }) => {
        if (!from || !pathChanged) return;
        const origin = leafAt(from.pathname)?.staticData;
        const label = origin?.oneOff ? undefined : origin?.title;
        const opensOne = /\/\$\w+$/.test(String(leafAt(to.pathname)?.routeId));
        if (label && opensOne) clearTimeout(wipeTimer);
        else if (segmentOf(from.pathname) !== segmentOf(to.pathname)) {
          clearTimeout(wipeTimer);
          wipeTimer = setTimeout(() => setRemembered(undefined), WIPE_MS);
        }
        setRemembered((last) => {
          if (last?.pathname === to.pathname) return undefined;
          return label && opensOne ? { label, href: from.href, pathname: from.pathname } : last;
        });
      },
    );
    return () => {
      unsubscribe();
      clearTimeout(wipeTimer);
    };
  }, [router]);

  if (!remembered) return null;

  return (
    <Button
      variant="quiet"
      icon={ArrowLeft}

      onPress={() => void router.navigate({ href: remembered.href })}
    >
      Back to {remembered.label}
    </Button>
  );
}
