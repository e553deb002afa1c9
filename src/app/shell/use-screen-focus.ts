import { useRouter } from '@tanstack/react-router';
import { useEffect, type RefObject } from 'react';

const QUIETLY = { preventScroll: true, focusVisible: false };

/** Gives a new screen the keyboard, so that Tab starts there and not in the navigation. */
export function useScreenFocus(main: RefObject<HTMLElement | null>): void {
  const router = useRouter();
  useEffect(
    () =>
      router.subscribe('onRendered', ({ fromLocation, pathChanged }) => {
        if (!fromLocation || !pathChanged) return;
        // A screen may have put the caret in a field of its own, or opened a dialog.
        if (document.activeElement?.matches('main *, [role=dialog], [role=dialog] *')) return;
        // A dialog that has just closed gives the focus back with a ring.
        main.current?.blur();
        main.current?.focus(QUIETLY);
      }),
    [router, main],
  );
}
