import type { ReactNode } from 'react';
import type { ChannelDetail } from '../../../domain/wire/channel.ts';
import { useApp } from '../../data/context.tsx';
import { formatCount } from '../../format.ts';
import { isFor, TARGETS } from '../../shell/targets.ts';
import { Card, Figures, Muted } from '../../ui/layout.tsx';
import { ImportButton, JobState, UnlinkedLinks } from '../listing-import/import-job.tsx';
import { useImportJobs } from '../listing-import/use-import-jobs.ts';

export function ChannelListings({ channel }: { channel: ChannelDetail }): ReactNode {
  const mayImport = isFor(TARGETS.imports, useApp());
  const { data, reload } = useImportJobs(mayImport);
  const job = data?.jobs.find(({ channelId }) => channelId === channel.id);
  const { linked, unlinked, queued, failed } = channel.listings;
  const hasListings = linked + unlinked > 0;

  return (
    <Card title="Listings" actions={job && <ImportButton job={job} onStarted={reload} />}>
      {hasListings && (
        <Figures
          items={[
            ['Linked', formatCount(linked)],
            ['Unlinked', formatCount(unlinked)],
            ['To be sent', formatCount(queued)],
            ['Refused', formatCount(failed)],
          ]}
        />
      )}
      {!hasListings && !mayImport && <Muted>None have been imported yet.</Muted>}
      {job && <JobState job={job} />}
      {mayImport && unlinked > 0 && <UnlinkedLinks channelId={channel.id} count={unlinked} />}
    </Card>
  );
}
