import { ScrollText } from 'lucide-react';
import { useState, type ReactNode } from 'react';
import type { Cell } from '../../../domain/files/csv.ts';
import type { AuditEntry } from '../../../domain/wire/audit.ts';
import { allPages } from '../../api/all-pages.ts';
import { FromServer } from '../../api/server-data.tsx';
import { useServerData } from '../../api/use-server-data.ts';
import { useApp } from '../../data/context.tsx';
import { formatDateTime } from '../../format.ts';
import { FormActions } from '../../forms/form.tsx';
import { Badge } from '../../ui/badge.tsx';
import { Button } from '../../ui/button.tsx';
import { FilterChip } from '../../ui/filter-chip.tsx';
import { Card, EmptyState, Page, TwoLines } from '../../ui/layout.tsx';
import { SimpleTable } from '../../ui/simple-table.tsx';
import { ExportButton } from '../export/export-button.tsx';
import { subjectOf } from './setting-names.ts';

const AREAS = { users: 'Users', settings: 'Settings', channels: 'Channels', prices: 'Prices' };

async function exportRows(area: string): Promise<Cell[][]> {
  const entries = await allPages<AuditEntry>('/api/account/audit', 'entries', area ? { area } : {});
  return [
    ['When', 'Who', 'Area', 'Subject', 'Change'],
    ...entries.map((entry) => [
      entry.at,
      entry.author,
      AREAS[entry.area],
      subjectOf(entry),
      entry.summary,
    ]),
  ];
}

export function AuditPage(): ReactNode {
  const { config } = useApp();
  const [{ area, cursors }, setView] = useState({ area: '', cursors: [] as string[] });
  const query = new URLSearchParams(
    Object.entries({ area, cursor: cursors.at(-1) ?? '' }).filter(([, value]) => value !== ''),
  );
  const source = useServerData<{ entries: { data: AuditEntry[]; next_cursor: string | null } }>(
    `/api/account/audit?${query.toString()}`,
  );
  const next = source.data?.entries.next_cursor;
  const filter = (
    <FilterChip
      label="Area"
      value={area || undefined}
      options={Object.entries(AREAS)}
      onChange={(chosen = '') => setView({ area: chosen, cursors: [] })}
    />
  );

  return (
    <Page
      title="Audit Log"
      subtitle="Who changed permissions, settings, channels and prices."
      actions={
        <>
          {filter}
          <ExportButton fileName="audit-log.csv" rows={() => exportRows(area)} />
        </>
      }
    >
      <FromServer source={source}>
        {({ entries }) => (
          <Card flush>
            {entries.data.length === 0 ? (
              <EmptyState icon={ScrollText} title="Nothing has been changed" />
            ) : (
              <SimpleTable
                label="Audit log"
                rows={entries.data}
                keyOf={({ id }) => id}
                columns={[
                  {
                    header: 'Change',
                    cell: (entry) => (
                      <TwoLines second={entry.summary}>
                        <strong>{subjectOf(entry)}</strong>
                      </TwoLines>
                    ),
                  },
                  {
                    header: 'Area',
                    optional: true,
                    cell: (entry) => <Badge>{AREAS[entry.area]}</Badge>,
                  },
                  {
                    header: 'Who and when',
                    numeric: true,
                    cell: ({ author, at }) => (
                      <TwoLines second={formatDateTime(at, config.timezone)}>{author}</TwoLines>
                    ),
                  },
                ]}
              />
            )}
          </Card>
        )}
      </FromServer>
      <FormActions>
        {cursors.length > 0 && (
          <Button onPress={() => setView({ area, cursors: cursors.slice(0, -1) })}>Newer</Button>
        )}
        {next && (
          <Button onPress={() => setView({ area, cursors: [...cursors, next] })}>Older</Button>
        )}
      </FormActions>
    </Page>
  );
}
