import { useEffect, useState, type ReactNode } from 'react';
import { groupBy, unique } from '../../../domain/collections.ts';
import type { OutboxEntry } from '../../../offline/device-db.ts';
import { discardFromColleagues, unsentByColleagues } from '../../../offline/other-users.ts';
import { useApp } from '../../data/context.tsx';
import { Banner } from '../../ui/banner.tsx';
import { Button } from '../../ui/button.tsx';
import { Confirm } from '../../ui/confirm.tsx';
import { describeCommand } from './describe-change.ts';

/** On a shared tablet, keeps the next person from packing a box that a colleague has already packed. */
export function ColleaguesNotice(): ReactNode {
  const { owner } = useApp().workspace;
  const [entries, setEntries] = useState<OutboxEntry[]>([]);
  useEffect(() => {
    unsentByColleagues(owner).then(setEntries, console.warn);
  }, [owner]);

  async function discard(own: OutboxEntry[]): Promise<void> {
    await discardFromColleagues(
      owner,
      own.map(({ id }) => id),
    );
    setEntries(await unsentByColleagues(owner));
  }

  return [...groupBy(entries, (entry) => entry.author)].map(([author, own]) => (
    <Banner
      key={author}
      tone="warning"
      title={`${author} has unsent changes on this device`}
      action={<Review author={author} entries={own} onDiscard={() => discard(own)} />}
    >
      {unique(own.map((entry) => entry.label)).join(', ')}. What you see of these may be out of date
      until {author} logs in here again.
    </Banner>
  ));
}

interface ReviewProps {
  author: string;
  entries: OutboxEntry[];
  onDiscard: () => Promise<void>;
}

/** Only for an owner, who may see whatever a change holds. */
function Review({ author, entries, onDiscard }: ReviewProps): ReactNode {
  const [isOpen, setOpen] = useState(false);
  if (useApp().account.role !== 'owner') return null;
  return (
    <>
      <Button onPress={() => setOpen(true)}>Review</Button>
      {isOpen && (
        <Confirm
          title={`Discard the changes of ${author}?`}
          confirmLabel="Discard changes"
          onConfirm={onDiscard}
          onClose={() => setOpen(false)}
        >
          If {author} will not log in here again, make these yourself and discard them.{' '}
          {entries.map(({ label, command }) => `${label}: ${describeCommand(command)}.`).join(' ')}
        </Confirm>
      )}
    </>
  );
}
