import type { ReactNode } from 'react';
import type { Field } from '../../../domain/properties/fields.ts';
import type { PropertyUpdate } from '../../../domain/wire/remote-properties.ts';
import { Age } from '../../ui/age.tsx';
import { Banner } from '../../ui/banner.tsx';
import { IssueList } from './parts.tsx';

interface Props {
  update: PropertyUpdate;
  channelName: string;
  fields: ReadonlyMap<string, Field>;
}

/** What has come of the last update that was sent. */
export function UpdateResult({ update, channelName, fields }: Props): ReactNode {
  const { status, sentAt, issues } = update;
  if (status === null || status === 'draft' || sentAt === null) return null;
  const outcomes = {
    sending: ['info', `Sending to ${channelName}`, 'You can leave this page.'],
    waiting: [
      'info',
      `${channelName} has accepted the changes`,
      'It can take minutes to show them.',
    ],
    applied: ['success', `${channelName} shows the changes`, ''],
    refused: ['danger', 'The changes were refused', 'Those that were not made are kept below.'],
    unconfirmed: [
      'warning',
      `${channelName} accepted the changes, but does not show them`,
      'It may have overruled or reworded them.',
    ],
  } as const;
  const [tone, title, advice] = outcomes[status];

  return (
    <Banner tone={tone} title={title}>
      Sent <Age of={sentAt} />. {advice}
      <IssueList issues={issues} fields={fields} />
    </Banner>
  );
}
