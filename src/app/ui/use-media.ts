import { useCallback, useMemo, useSyncExternalStore } from 'react';

export const PHONE = '(width < 700px)';
export const WIDE = '(width >= 1200px)';
export const TOUCH = '(pointer: coarse)';

export function useMedia(query: string): boolean {
  const media = useMemo(() => matchMedia(query), [query]);
  const subscribe = useCallback(
    (onChange: () => void) => {
      media.addEventListener('change', onChange);
      return () => media.removeEventListener('change', onChange);
    },
    [media],
  );
  return useSyncExternalStore(subscribe, () => media.matches);
}
