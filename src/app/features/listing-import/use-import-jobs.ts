import type { ImportJob } from '../../../domain/wire/remote-listing.ts';
import { useServerData, type ServerData } from '../../api/use-server-data.ts';
import { useTaskRevision } from '../../data/use-task-revision.ts';

/** Every channel's latest import, kept current over the event stream. */
export function useImportJobs(wanted = true): ServerData<{ jobs: ImportJob[] }> {
  return useServerData(wanted ? '/api/remote-listings/status' : null, useTaskRevision());
}
