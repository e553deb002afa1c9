import { Undo2 } from 'lucide-react';
import { useEffect, useState, type ReactNode } from 'react';
import { UNDO_DAYS } from '../../../domain/files/limits.ts';
import { DAY_MS } from '../../../domain/time.ts';
import type { ImportRecord } from '../../../domain/wire/import.ts';
import type { Task } from '../../../domain/wire/task.ts';
import { api, explain } from '../../api/client.ts';
import { OnlineButton } from '../../api/server-button.tsx';
import { FromServer } from '../../api/server-data.tsx';
import { useApp } from '../../data/context.tsx';
import { saveCsv } from '../../download-csv.ts';
import { showError } from '../../state/toasts.ts';
import { Banner } from '../../ui/banner.tsx';
import { LinkButton } from '../../ui/button.tsx';
import { Confirm } from '../../ui/confirm.tsx';
import { Card, Inline, Muted } from '../../ui/layout.tsx';
import { Progress } from '../../ui/progress.tsx';
import { DownloadButton } from '../export/export-button.tsx';
import { IMPORT_PATHS, isBusy, PATIENT, useImport } from '../imports/calls.ts';
import { whoAndWhen } from '../imports/import-state.tsx';
import { Counts, Problems } from '../imports/parts.tsx';

export const COUNT_LABELS = {
  created: 'Created',
  updated: 'Changed',
  unchanged: 'Unchanged',
  ignored: 'Passed over',
  refused: 'Refused',
};

export function Outcome({ id }: { id: number }): ReactNode {
  const { workspace } = useApp();
  const source = useImport('products', id);
  const isWaiting = source.data ? isBusy(source.data.import) : !source.failure;
  useEffect(() => (isWaiting ? workspace.holdPulls() : undefined), [isWaiting, workspace]);

  return (
    <FromServer source={source}>
      {(body) => <Record record={body.import} onChange={source.reload} />}
    </FromServer>
  );
}

async function downloadRefused({ id, file_name }: ImportRecord): Promise<void> {
  const result = await api<{ csv: string }>(
    'GET',
    `${IMPORT_PATHS.products}/${id}/refused`,
    undefined,
    PATIENT,
  );
  if (!result.success) throw new Error(explain(result));
  saveCsv(`${file_name.replace(/\.\w+$/, '')}-refused.csv`, [result.csv]);
}

function Record({ record, onChange }: { record: ImportRecord; onChange: () => void }): ReactNode {
  const { timezone } = useApp().config;
  const [openedMs] = useState(Date.now);
  const { task, undo } = record;
  if (isBusy(record))
    return (
      <Card>
        <Progress
          label={`${undo ? 'Undoing' : 'Importing'} ${record.file_name}`}
          done={(undo ?? task).done}
          total={(undo ?? task).total}
        />
        <Muted>You can leave this screen. The work goes on.</Muted>
      </Card>
    );

  const isRecent = openedMs - Date.parse(record.created_at) < UNDO_DAYS * DAY_MS;
  const { created = 0, updated = 0, refused = 0 } = task.counts;
  return (
    <>
      <Stopped title="The import stopped" task={task} />
      {undo && <Undone undo={undo} />}
      <Card title={task.status === 'done' ? 'Import finished' : 'Done before it stopped'}>
        <Muted>
          {record.file_name} · {whoAndWhen(record, timezone)}
        </Muted>
        <Counts counts={task.counts} labels={COUNT_LABELS} optional={['ignored']} />
        <Inline>
          <LinkButton
            variant="primary"
            to="/products/list/{-$status}"
            params={{ status: undefined }}
          >
            View products
          </LinkButton>
          <LinkButton to="/products/csv-update">Import another file</LinkButton>
          {isRecent && created + updated > 0 && undo?.status !== 'done' && (
            <UndoButton record={record} onStarted={onChange} />
          )}
        </Inline>
      </Card>
      <Problems
        rows={task.problems}
        total={Math.max(refused, task.problems.length)}
        actions={
          isRecent &&
          refused > 0 && (
            <DownloadButton download={() => downloadRefused(record)}>
              Download refused rows
            </DownloadButton>
          )
        }
      />
    </>
  );
}

function Stopped({ title, task }: { title: string; task: Task }): ReactNode {
  return (
    task.status === 'failed' && (
      <Banner tone="danger" title={title}>
        {task.message}
      </Banner>
    )
  );
}

function Undone({ undo }: { undo: Task }): ReactNode {
  return (
    <>
      <Stopped title="Undoing stopped" task={undo} />
      <Card title="Import undone">
        <Counts
          counts={undo.counts}
          labels={{ deleted: 'Deleted', archived: 'Archived', restored: 'Restored', kept: 'Kept' }}
          optional={['archived']}
        />
      </Card>
      <Problems title="What stays" rows={undo.problems} />
    </>
  );
}

function UndoButton({
  record,
  onStarted,
}: {
  record: ImportRecord;
  onStarted: () => void;
}): ReactNode {
  const { can } = useApp();
  const [asking, setAsking] = useState(false);

  async function undo(): Promise<void> {
    const result = await api('POST', `${IMPORT_PATHS.products}/${record.id}/undo`);
    if (result.success) onStarted();
    else showError(explain(result));
  }

  return (
    <>
      <OnlineButton icon={Undo2} onPress={() => setAsking(true)}>
        Undo
      </OnlineButton>
      {asking && (
        <Confirm
          title={`Undo the import of ${record.file_name}?`}
          confirmLabel="Undo import"
          onConfirm={undo}
          onClose={() => setAsking(false)}
        >
          The products that it created are{' '}
          {can('ProductDelete') ? 'deleted, unless they are in use or edited' : 'archived'}. Those
          that it changed get their old values back. Sales, counts and edits made since then stay.
        </Confirm>
      )}
    </>
  );
}
