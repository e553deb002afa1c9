import type { ReactNode } from 'react';
import type { Cell } from '../../../domain/files/csv.ts';
import type { ImportRecord } from '../../../domain/wire/import.ts';
import { formatDateTime } from '../../format.ts';
import { Badge } from '../../ui/badge.tsx';
import { ExportButton } from '../export/export-button.tsx';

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

/** `counts` names the figures to give, under their headers. */
export function ExportImports({
  imports,
  counts,
}: {
  imports: readonly ImportRecord[];
  counts: Record<string, string>;
}): ReactNode {
  const rows = (): Cell[][] => [
    ['File', 'Who', 'When', ...Object.values(counts)],
    ...imports.map(({ file_name, author, created_at, task }) => [
      file_name,
      author,
      created_at,
      ...Object.keys(counts).map((name) => task.counts[name] ?? 0),
    ]),
  ];
  return <ExportButton fileName="imports.csv" rows={rows} />;
}

export function whoAndWhen({ author, created_at }: ImportRecord, timeZone: string): string {
  return `${author} · ${formatDateTime(created_at, timeZone)}`;
}
