import { fullName } from '../../domain/accounts/people.ts';
import { enqueue, type NewChange } from '../../offline/outbox.ts';
import { connection } from '../state/connection.ts';
import { showError } from '../state/toasts.ts';
import { useApp } from './context.tsx';

/** Puts commands in the outbox, online or not. Gives true only once they are safely on disk. */
export function useQueue(): (...changes: NewChange[]) => Promise<boolean> {
  const { workspace, user } = useApp();
  const author = fullName(user);

  return async (...changes) => {
    try {
      await enqueue(workspace.db, () => new Date(), author, changes);
    } catch {
      const cause = connection.outdated
        ? 'Packhouse was updated in another tab. Reload this one and try again.'
        : 'This device could not store the change. Free some space on it and try again.';
      showError(`Not saved. ${cause}`);
      return false;
    }
    workspace.syncNow();
    workspace.requestBackgroundSync();
    return true;
  };
}
