import { Link } from '@tanstack/react-router';
import { useEffect, useState, type ReactNode } from 'react';
import type { ImportRecord, ProductPreview } from '../../../domain/wire/import.ts';
import { FromServer } from '../../api/server-data.tsx';
import { useApp } from '../../data/context.tsx';
import { formatCount } from '../../format.ts';
import { Page, TwoLines } from '../../ui/layout.tsx';
import type { SimpleColumn } from '../../ui/simple-table.tsx';
import { useImports } from '../imports/calls.ts';
import { ChooseFile } from '../imports/choose-file.tsx';
import { FileSteps } from '../imports/file-steps.tsx';
import { ExportImports, ImportBadge, whoAndWhen } from '../imports/import-state.tsx';
import { RowsCard } from '../imports/parts.tsx';
import { COUNT_LABELS, Outcome } from './outcome.tsx';
import { Preview } from './preview.tsx';
import { ROUTE, useShownImport } from './use-shown-import.ts';

export function ImportPage(): ReactNode {
  const [shown, show] = useShownImport();
  return (
    <Page
      title="CSV Product Update"
      subtitle="Create products from a file, or update those whose SKU is in it."
      size="narrow"
    >
      {shown === undefined ? <NewImport onStarted={show} /> : <Outcome id={shown} />}
    </Page>
  );
}

interface NewImportProps {
  onStarted: (id: number) => void;
}

function NewImport({ onStarted }: NewImportProps): ReactNode {
  const [file, setFile] = useState<File>();
  if (file)
    return <ChosenFile file={file} onStarted={onStarted} onCancel={() => setFile(undefined)} />;
  return (
    <>
      <ChooseFile onChoose={setFile}>
        Exports from Shopify, WooCommerce, BigCommerce, Square, Squarespace, Etsy, eBay and Amazon
        work as they are. So does any sheet with a SKU or a title.
      </ChooseFile>
      <EarlierImports />
    </>
  );
}

function ChosenFile({
  file,
  onStarted,
  onCancel,
}: NewImportProps & { file: File; onCancel: () => void }): ReactNode {
  const { workspace } = useApp();
  // Already now, because a pull that began with the import's first batch would chase it to its last.
  useEffect(() => workspace.holdPulls(), [workspace]);

  return (
    <FileSteps<ProductPreview> kind="products" file={file} onCancel={onCancel}>
      {(props) => <Preview {...props} onStarted={() => onStarted(props.fileId)} />}
    </FileSteps>
  );
}

function countColumn(header: string, name: string): SimpleColumn<ImportRecord> {
  return {
    header,
    numeric: true,
    optional: true,
    cell: ({ task }) => formatCount(task.counts[name] ?? 0),
  };
}

function EarlierImports(): ReactNode {
  const { timezone } = useApp().config;
  return (
    <FromServer source={useImports('products')}>
      {({ imports }) => (
        <RowsCard
          title="Earlier imports"
          actions={<ExportImports imports={imports} counts={COUNT_LABELS} />}
          rows={imports}
          columns={[
            {
              header: 'File',
              cell: (record) => (
                <TwoLines second={whoAndWhen(record, timezone)}>
                  <Link to={ROUTE} search={{ import: record.id }}>
                    {record.file_name}
                  </Link>
                </TwoLines>
              ),
            },
            countColumn('Created', 'created'),
            countColumn('Changed', 'updated'),
            { header: 'Status', numeric: true, cell: (record) => <ImportBadge record={record} /> },
          ]}
        />
      )}
    </FromServer>
  );
}
