import { FileQuestion } from 'lucide-react';
import type { ReactNode } from 'react';
import { labelFrom, type Field } from '../../../domain/properties/fields.ts';
import type { Channel } from '../../../domain/wire/channel.ts';
import type { Issue, UpdateStatus } from '../../../domain/wire/remote-properties.ts';
import { Badge, type Tone } from '../../ui/badge.tsx';
import { Banner } from '../../ui/banner.tsx';
import { EmptyState } from '../../ui/layout.tsx';
import styles from './remote-properties.module.css';

const STATUSES: Record<UpdateStatus, [Tone, string]> = {
  draft: ['neutral', 'Draft'],
  sending: ['info', 'Sending'],
  waiting: ['info', 'Accepted'],
  applied: ['success', 'Updated'],
  refused: ['danger', 'Refused'],
  unconfirmed: ['warning', 'Not shown'],
};

export function UpdateBadge({ status }: { status: UpdateStatus | null }): ReactNode {
  if (status === null) return null;
  const [tone, label] = STATUSES[status];
  return <Badge tone={tone}>{label}</Badge>;
}

interface IssueProps {
  issues: readonly Issue[];
  fields: ReadonlyMap<string, Field>;
}

/** The property that a dotted path lies in. A name can itself hold a dot. */
export function propertyAt(path: string, fields: IssueProps['fields']): string {
  if (fields.has(path)) return path;
  return [...fields.keys()].find((name) => path.startsWith(`${name}.`)) ?? path;
}

export function IssueList({ issues, fields }: IssueProps): ReactNode {
  const labelOf = (path: string): string =>
    fields.get(propertyAt(path, fields))?.label ?? labelFrom(path);
  return (
    <ul className={styles.issues}>
      {issues.map(({ field, message }, index) => (
        <li key={index}>
          {field !== undefined && `${labelOf(field)}: `}
          {message}
        </li>
      ))}
    </ul>
  );
}

/** What is wrong with a listing as it stands. */
export function ListingIssues({ issues, fields }: IssueProps): ReactNode {
  if (issues.length === 0) return null;
  return (
    <Banner
      tone={issues.some(({ severity }) => severity === 'error') ? 'danger' : 'warning'}
      title={issues.length === 1 ? 'This listing has an issue' : 'This listing has issues'}
    >
      <IssueList issues={issues} fields={fields} />
    </Banner>
  );
}

export function NoProperties({ channel }: { channel: Channel }): ReactNode {
  return (
    <EmptyState icon={FileQuestion} title={`Edit this listing on ${channel.internalName}`}>
      Packhouse sends {channel.typeName} quantities and prices. It cannot read or edit a listing's
      other properties there.
    </EmptyState>
  );
}
