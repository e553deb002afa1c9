import { useEffect, useState, type ReactNode } from 'react';
import { groupBy, unique } from '../../../domain/collections.ts';
import type { OutboxEntry } from '../../../offline/device-db.ts';
import { unsentByColleagues } from '../../../offline/other-users.ts';
import { useApp } from '../../data/context.tsx';
import { Banner } from '../../ui/banner.tsx';

/** On a shared tablet, keeps the next person from packing a box that a colleague has already packed. */
export function ColleaguesNotice(): ReactNode {
  const { owner } = useApp().workspace;
  const [entries, setEntries] = useState<OutboxEntry[]>([]);
  useEffect(() => {
    unsentByColleagues(owner).then(setEntries, console.warn);
  }, [owner]);

  return [...groupBy(entries, (entry) => entry.author)].map(([author, own]) => (
    <Banner key={author} tone="warning" title={`${author} has unsent changes on this device`}>
      {unique(own.map((entry) => entry.label)).join(', ')}. What you see of these may be out of date
      until {author} logs in here again.
    </Banner>
  ));
}
