import { liveQuery } from 'dexie';
import { useApp } from './context.tsx';

/** The change is safe on the server by now, so a slow pull must not hold up the screen for long. */
const LONGEST_WAIT_MS = 5000;

/** Waits until the mirror holds a row that was just saved on the server, so that old values never flash. */
export function useMirrored(): (row: { version: number }) => Promise<void> {
  const { db, syncNow } = useApp().workspace;

  return ({ version }) =>
    new Promise((resolve) => {
      const timer = setTimeout(finish, LONGEST_WAIT_MS);
      const watching = liveQuery(() => db.state.get('mirror')).subscribe((state) => {
        if ((state?.download?.version ?? 0) >= version) finish();
      }, finish);
      function finish(): void {
        clearTimeout(timer);
        watching.unsubscribe();
        resolve();
      }
      syncNow();
    });
}
