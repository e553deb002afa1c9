import { useRouter, useSearch } from '@tanstack/react-router';
import { startTransition, useEffect, useState } from 'react';

export const ROUTE = '/products/csv-update';

/** A job's first moments are its busiest, and a server on this computer then leaves the page little time. */
const ADDRESS_DELAY_MS = 1000;

/** The import that the address names, or one just started, which shows at once and is named later. */
export function useShownImport(): [id: number | undefined, show: (id: number) => void] {
  const router = useRouter();
  const addressed = useSearch({ from: `/app${ROUTE}` }).import;
  const [started, setStarted] = useState<number>();

  useEffect(() => {
    if (started === undefined) return;
    const timer = setTimeout(() => {
      void router.navigate({ to: ROUTE, search: { import: started }, resetScroll: false });
    }, ADDRESS_DELAY_MS);
    const stops = [
      () => clearTimeout(timer),
      router.subscribe('onBeforeLoad', () => clearTimeout(timer)),
      router.subscribe('onResolved', () => setStarted(undefined)),
    ];
    return () => stops.forEach((stop) => stop());
  }, [router, started]);

  return [addressed ?? started, (id) => startTransition(() => setStarted(id))];
}
