import { Check, Download, RefreshCw } from 'lucide-react';
import type { ReactNode } from 'react';
import { IMPORT_STEPS } from '../../../domain/listings/import-job.ts';
import type { ImportJob } from '../../../domain/wire/remote-listing.ts';
import { api } from '../../api/client.ts';
import { ServerButton } from '../../api/server-button.tsx';
import { countOf, formatCount } from '../../format.ts';
import { Age } from '../../ui/age.tsx';
import { Banner } from '../../ui/banner.tsx';
import { LinkButton } from '../../ui/button.tsx';
import { Inline, Muted } from '../../ui/layout.tsx';
import { Progress } from '../../ui/progress.tsx';
import styles from './listing-import.module.css';

interface ButtonProps {
  job: ImportJob;
  onStarted: () => void;
}

export function ImportButton({ job, onStarted }: ButtonProps): ReactNode {
  return (
    <ServerButton
      variant={job.counts.raw === 0 ? 'primary' : 'secondary'}
      icon={Download}
      isDisabled={job.status === 'running'}
      call={() => api('POST', `/api/remote-listings/init-job/${job.channelId}`)}
      onSuccess={onStarted}
    >
      Import listings
    </ServerButton>
  );
}

export function ReprocessButton({ job, onStarted }: ButtonProps): ReactNode {
  return (
    <ServerButton
      icon={RefreshCw}
      isDisabled={job.status === 'running'}
      call={() => api('POST', `/api/remote-listings/reprocess/${job.channelId}`)}
      onSuccess={onStarted}
    >
      Reprocess
    </ServerButton>
  );
}

export function UnlinkedLinks({
  channelId,
  count,
}: {
  channelId: number;
  count: number;
}): ReactNode {
  return (
    <Inline>
      <LinkButton to="/imports/unlinked" search={{ channel: channelId }}>
        Review {countOf(count, 'unlinked listing')}
      </LinkButton>
      <LinkButton to="/imports/bulk-unlinked/$channel" params={{ channel: String(channelId) }}>
        Process in bulk
      </LinkButton>
    </Inline>
  );
}

/** Where a channel's import stands, or how it ended. */
export function JobState({ job }: { job: ImportJob }): ReactNode {
  const { status, counts, atEnd, message } = job;
  switch (status) {
    case 'unknown':
      return (
        counts.raw === 0 && (
          <Muted>
            Importing reads the channel's listings and finds the product for each. Nothing is
            created without you.
          </Muted>
        )
      );
    case 'running':
      return <Steps job={job} />;
    case 'failed':
      return (
        <Banner tone="danger" title="The import stopped">
          {message}
        </Banner>
      );
    case 'done':
      return (
        <>
          <Muted>
            Read {countOf(counts.raw, 'listing')} and linked {formatCount(counts.linked)} by SKU,{' '}
            {atEnd && <Age of={atEnd} />}.
          </Muted>
          <Problems title={`${formatCount(counts.broken)} broken`} problems={job.problems} />
        </>
      );
  }
}

function Steps({ job: { stepId, stepOf, done, total } }: { job: ImportJob }): ReactNode {
  return (
    <>
      <ol className={styles.steps}>
        {IMPORT_STEPS.map((name, index) => (
          <li key={name} aria-current={index + 1 === stepId ? 'step' : undefined}>
            <span>{index + 1 < stepId ? <Check aria-label="Done" /> : index + 1}</span>
            {name}
          </li>
        ))}
      </ol>
      <Progress label={`Step ${stepId} of ${stepOf}`} done={done} total={total} />
    </>
  );
}

function Problems({ title, problems }: { title: string; problems: string[] }): ReactNode {
  if (problems.length === 0) return null;
  return (
    <Banner tone="warning" title={title}>
      <ul className={styles.problems} tabIndex={0} aria-label={title}>
        {problems.map((problem, index) => (
          <li key={index}>{problem}</li>
        ))}
      </ul>
    </Banner>
  );
}
