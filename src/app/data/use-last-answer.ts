import { useEffect } from 'react';
import type { Instant } from '../../domain/time.ts';
import { newestOrderVersion } from '../../offline/order-store.ts';
import { useServerData, type ServerData } from '../api/use-server-data.ts';
import { useApp, useMirror } from './context.tsx';

export interface LastAnswer<Body> extends ServerData<Body> {
  /** When the server gave it. */
  at: Instant | undefined;
}

/** Follows the orders, and falls back on the last answer that this device was given under `key`. */
export function useLastAnswer<Body>(key: string, path: string): LastAnswer<Body> {
  const { db } = useApp().workspace;
  const revision = useMirror(newestOrderVersion, []);
  const source = useServerData<Body>(revision === undefined ? null : path, revision);
  const last = useMirror((own) => own.lastAnswers.get(key), [key]);
  const { data } = source;

  useEffect(() => {
    if (data === undefined) return;
    db.transaction('rw', db.state, db.lastAnswers, async () => {
      // A mirror that has just been emptied, as by logging out, stays empty.
      if ((await db.state.get('mirror'))?.download)
        await db.lastAnswers.put({ key, body: data, at: new Date().toISOString() });
    }).catch(console.warn);
  }, [db, key, data]);

  return { ...source, data: data ?? (last?.body as Body | undefined), at: last?.at };
}
