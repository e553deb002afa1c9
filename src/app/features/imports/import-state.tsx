import type { ReactNode } from 'react';
import type { ImportRecord } from '../../../domain/wire/import.ts';
import { Badge } from '../../ui/badge.tsx';
import { formatDateTime } from '../../format.ts';

export function ImportBadge({ record: { task, undo } }: { record: ImportRecord }): ReactNode {
  if (undo?.status === 'done') return <Badge>Undone</Badge>;
  const { status } = undo ?? task;
  if (status === 'running') return <Badge tone="info">{undo ? 'Undoing' : 'Importing'}</Badge>;
  if (status === 'failed') return <Badge tone="danger">Stopped</Badge>;
  return task.counts.refused ? (
    <Badge tone="warning">Some refused</Badge>
  ) : (
    <Badge tone="success">Imported</Badge>
  );
}

export function whoAndWhen({ author, created_at }: ImportRecord, timeZone: string): string {
  return `${author} · ${formatDateTime(created_at, timeZone)}`;
}
