import type { ReactNode } from 'react';
import type { Channel } from '../../../domain/wire/channel.ts';
import type { ImportJob } from '../../../domain/wire/remote-listing.ts';
import { FromServer } from '../../api/server-data.tsx';
import { useApp } from '../../data/context.tsx';
import { useConnectedChannels } from '../../data/use-connected-channels.ts';
import { formatCount } from '../../format.ts';
import { Card, Figures, Page } from '../../ui/layout.tsx';
import { NoChannels } from '../channels/no-channels.tsx';
import { ImportButton, JobState, ReprocessButton, UnlinkedLinks } from './import-job.tsx';
import { useImportJobs } from './use-import-jobs.ts';

export function ImportOverviewPage(): ReactNode {
  const app = useApp();
  const channels = useConnectedChannels();
  const source = useImportJobs();
  const subtitle = app.config.insert_exact_match
    ? 'Each listing is linked to the product with its SKU. You decide about the rest.'
    : 'Linking by SKU is switched off in Product Settings, so you decide about every listing.';

  return (
    <Page title="Channel Import Overview" subtitle={subtitle}>
      <FromServer source={source}>
        {({ jobs }) =>
          jobs.length === 0 ? (
            <NoChannels>
              Connect a store or a marketplace, then import its listings here.
            </NoChannels>
          ) : (
            channels.map((channel) => {
              const job = jobs.find(({ channelId }) => channelId === channel.id);
              return (
                job && (
                  <ChannelImport
                    key={channel.id}
                    channel={channel}
                    job={job}
                    reload={source.reload}
                  />
                )
              );
            })
          )
        }
      </FromServer>
    </Page>
  );
}

interface Props {
  channel: Channel;
  job: ImportJob;
  reload: () => void;
}

function ChannelImport({ channel, job, reload }: Props): ReactNode {
  const { raw, existing, unlinked, broken } = job.counts;
  const actions = (
    <>
      {unlinked > 0 && <ReprocessButton job={job} onStarted={reload} />}
      <ImportButton job={job} onStarted={reload} />
    </>
  );
  return (
    <Card title={channel.internalName} actions={actions}>
      {(raw > 0 || job.status === 'running') && (
        <Figures
          items={[
            ['Found', formatCount(raw)],
            ['Linked before', formatCount(existing)],
            ['Unlinked', formatCount(unlinked)],
            ['Broken', formatCount(broken)],
          ]}
        />
      )}
      <JobState job={job} />
      {unlinked > 0 && job.status !== 'running' && (
        <UnlinkedLinks channelId={channel.id} count={unlinked} />
      )}
    </Card>
  );
}
