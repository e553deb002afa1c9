import { useNavigate, useSearch } from '@tanstack/react-router';
import { useState, type ReactNode } from 'react';
import type { ImportRecord, SalesPreview } from '../../../domain/wire/import.ts';
import { FromServer } from '../../api/server-data.tsx';
import { useApp } from '../../data/context.tsx';
import { Banner } from '../../ui/banner.tsx';
import { LinkButton } from '../../ui/button.tsx';
import { Card, Inline, Muted, Page } from '../../ui/layout.tsx';
import { Progress } from '../../ui/progress.tsx';
import { useImport, useImports } from '../imports/calls.ts';
import { ChooseFile } from '../imports/choose-file.tsx';
import { FileSteps } from '../imports/file-steps.tsx';
import { whoAndWhen } from '../imports/import-state.tsx';
import { Problems } from '../imports/parts.tsx';
import { MetricsChannelList } from './channel-list.tsx';
import { ImportList, SalesCounts } from './parts.tsx';
import { Preview } from './preview.tsx';

const ROUTE = '/orders/metrics-import';

export function MetricsImportPage(): ReactNode {
  const { import: shown, channel } = useSearch({ from: `/app${ROUTE}` });
  return (
    <Page
      title="Metrics Import"
      subtitle="Bring in past sales as history. They never move stock."
      size="narrow"
    >
      {shown === undefined ? <NewImport channel={channel} /> : <Outcome id={shown} />}
    </Page>
  );
}

function NewImport({ channel }: { channel: string | undefined }): ReactNode {
  const navigate = useNavigate();
  const [file, setFile] = useState<File>();
  const imports = useImports('sales');
  if (file)
    return (
      <FileSteps<SalesPreview>
        kind="sales"
        file={file}
        initial={{ channel }}
        onCancel={() => setFile(undefined)}
      >
        {(props) => (
          <Preview
            {...props}
            onStarted={() => void navigate({ to: ROUTE, search: { import: props.fileId } })}
          />
        )}
      </FileSteps>
    );
  return (
    <>
      <ChooseFile onChoose={setFile}>
        Order exports from Shopify, Amazon, eBay, Etsy and Square work as they are. So does any
        sheet with a row for each item sold.
      </ChooseFile>
      <MetricsChannelList />
      <FromServer source={imports}>
        {(body) => <ImportList imports={body.imports} onDeleted={imports.reload} showsChannel />}
      </FromServer>
    </>
  );
}

function Outcome({ id }: { id: number }): ReactNode {
  return (
    <FromServer source={useImport('sales', id)}>
      {(body) => <Record record={body.import} />}
    </FromServer>
  );
}

function Record({ record }: { record: ImportRecord }): ReactNode {
  const { timezone } = useApp().config;
  const { task, channel, file_name } = record;
  if (task.status === 'running')
    return (
      <Card>
        <Progress label={`Importing ${file_name}`} done={task.done} total={task.total} />
        <Muted>You can leave this screen. The work goes on.</Muted>
      </Card>
    );

  return (
    <>
      {task.status === 'done' ? (
        <Banner tone="success">Successfully imported sales metrics.</Banner>
      ) : (
        <Banner tone="danger" title="The import stopped">
          {task.message}
        </Banner>
      )}
      <Card title={task.status === 'done' ? 'Import finished' : 'Done before it stopped'}>
        <Muted>
          {file_name} · {whoAndWhen(record, timezone)}
        </Muted>
        <SalesCounts counts={task.counts} />
        <Inline>
          {channel && (
            <LinkButton
              variant="primary"
              to="/account/metrics-channels/$channel"
              params={{ channel: String(channel.id) }}
            >
              Open {channel.name}
            </LinkButton>
          )}
          <LinkButton to={ROUTE}>Import another file</LinkButton>
        </Inline>
      </Card>
      <Problems
        rows={task.problems}
        total={Math.max(task.counts.refused ?? 0, task.problems.length)}
      />
    </>
  );
}
