import { useCallback, useEffect, useState } from 'react';
import { useSnapshot } from 'valtio';
import { messageOf } from '../../../domain/refusal.ts';
import type { RemoteListing } from '../../../domain/wire/remote-listing.ts';
import { allPages } from '../../api/all-pages.ts';
import { failure, type Failure } from '../../api/client.ts';
import type { ServerData } from '../../api/use-server-data.ts';
import { connection } from '../../state/connection.ts';
import { useImportJobs } from './use-import-jobs.ts';

/** All the unlinked listings of the account or of one channel. They are read again when an import ends. */
export function useUnlinked(channelId?: number): ServerData<RemoteListing[]> {
  const [state, setState] = useState<{ data?: RemoteListing[]; failure?: Failure }>({});
  const [reloads, setReloads] = useState(0);
  const offline = useSnapshot(connection).status === 'offline';
  const jobs = useImportJobs();
  const endings = jobs.data?.jobs.map(({ atEnd }) => atEnd).join() ?? jobs.failure?.code;

  useEffect(() => {
    if (endings === undefined) return;
    let current = true;
    const filters = channelId === undefined ? undefined : { channel: String(channelId) };
    allPages<RemoteListing>('/api/remote-listings', 'listings', filters).then(
      (data) => current && setState({ data }),
      (error: unknown) =>
        current && setState(({ data }) => ({ data, failure: failure(messageOf(error)) })),
    );
    return () => {
      current = false;
    };
  }, [channelId, endings, reloads, offline]);

  return {
    data: state.data,
    failure: state.failure,
    reload: useCallback(() => setReloads((count) => count + 1), []),
  };
}
