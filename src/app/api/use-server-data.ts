import { useCallback, useEffect, useState } from 'react';
import { useSnapshot } from 'valtio';
import { connection } from '../state/connection.ts';
import { api, type Failure } from './client.ts';

export interface ServerData<Body> {
  /** The last good answer, which stays while a newer one is fetched. */
  data: Body | undefined;
  failure: Failure | undefined;
  reload: () => void;
}

/**
 * Reads what the mirror does not hold. Asks again when `revision` changes or the server comes back.
 * A null path asks for nothing.
 */
export function useServerData<Body>(path: string | null, revision?: unknown): ServerData<Body> {
  const [answer, setAnswer] = useState<{ path: string; data?: Body; failure?: Failure }>();
  const [reloads, setReloads] = useState(0);
  const offline = useSnapshot(connection).status === 'offline';

  useEffect(() => {
    if (path === null) return;
    let current = true;
    void api<Body>('GET', path).then((result) => {
      if (!current) return;
      if (result.success) setAnswer({ path, data: result });
      else
        setAnswer((last) => ({
          path,
          data: last?.path === path ? last.data : undefined,
          failure: result,
        }));
    });
    return () => {
      current = false;
    };
  }, [path, revision, reloads, offline]);

  const reload = useCallback(() => setReloads((count) => count + 1), []);
  const own = answer?.path === path ? answer : undefined;
  return { data: own?.data, failure: own?.failure, reload };
}
