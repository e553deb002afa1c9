import { useState, type ReactNode } from 'react';
import type { DecimalMark } from '../../../domain/files/numbers.ts';
import { MINUTE_MS } from '../../../domain/time.ts';
import type { Task } from '../../../domain/wire/task.ts';
import { api, type Result } from '../../api/client.ts';
import { ServerButton } from '../../api/server-button.tsx';
import { useApp } from '../../data/context.tsx';
import { countOf, formatAmount, formatCount } from '../../format.ts';
import { Badge } from '../../ui/badge.tsx';
import { Banner } from '../../ui/banner.tsx';
import { Button } from '../../ui/button.tsx';
import { Card, Figures, Inline, Muted, TwoLines } from '../../ui/layout.tsx';
import { Progress } from '../../ui/progress.tsx';
import { SimpleTable } from '../../ui/simple-table.tsx';
import { useFilePreview } from './use-file-preview.ts';

const UPLOAD_TIMEOUT_MS = 15 * MINUTE_MS;

async function startImport(
  file: File,
  decimal: DecimalMark | undefined,
): Promise<Result<{ task: Task }>> {
  const body = new FormData();
  body.set('file', file);
  const path = `/api/product-csv-update${decimal ? `?decimal=${decimal}` : ''}`;
  const upload = await api<{ file_id: number }>('POST', path, body, {
    timeoutMs: UPLOAD_TIMEOUT_MS,
  });
  return upload.success
    ? api('POST', `/api/product-csv-update/${upload.file_id}`, { decimal })
    : upload;
}

interface Props {
  file: File;
  onStarted: (task: Task) => void;
  onCancel: () => void;
}

export function FilePreviewStep({ file, onStarted, onCancel }: Props): ReactNode {
  const { currency } = useApp().config;
  const [decimal, setDecimal] = useState<DecimalMark>();
  const preview = useFilePreview(file, decimal);
  const cancel = <Button onPress={onCancel}>Choose another file</Button>;

  if (!preview)
    return (
      <Card>
        <Progress label={`Reading ${file.name}`} done={0} total={null} />
      </Card>
    );
  if (preview.kind === 'unreadable')
    return (
      <Banner tone="danger" title={`${file.name} cannot be imported`} action={cancel}>
        {preview.message}
      </Banner>
    );
  if (preview.kind !== 'read') {
    return (
      <Card title="How are numbers written in this file?">
        <p>{preview.message}</p>
        <Inline>
          <Button onPress={() => setDecimal('point')}>Point, as in 1,234.50</Button>
          <Button onPress={() => setDecimal('comma')}>Comma, as in 1.234,50</Button>
          {cancel}
        </Inline>
      </Card>
    );
  }

  const { read, importable, samples } = preview;
  return (
    <>
      <Card title={file.name} actions={<Badge tone="info">{preview.layoutName}</Badge>}>
        <Figures
          items={[
            ['Products', formatCount(read.items)],
            ['Units', formatCount(read.quantity)],
            ['Value', formatAmount(read.value, currency)],
          ]}
        />
        <Muted>
          Columns used: {preview.columns.join(', ')}. A product that already has one of these SKUs
          takes the file's values, its quantity included. An empty cell changes nothing.
        </Muted>
        <Inline>
          <ServerButton
            variant="primary"
            isDisabled={importable === 0}
            call={() => startImport(file, decimal)}
            onSuccess={({ task }) => onStarted(task)}
          >
            Import {countOf(importable, 'product')}
          </ServerButton>
          {cancel}
        </Inline>
      </Card>
      <Problems
        title="Rows that will be skipped"
        problems={preview.problems}
        total={preview.problemCount}
      />
      {samples.length > 0 && (
        <Card title="The first rows" flush>
          <SimpleTable
            label="The first rows"
            rows={samples}
            keyOf={(item) => item.row}
            columns={[
              {
                header: 'Product',
                cell: (item) => <TwoLines second={item.sku}>{item.title}</TwoLines>,
              },
              {
                header: 'Price',
                numeric: true,
                cell: (item) => formatAmount(item.price, currency),
              },
              { header: 'Quantity', numeric: true, cell: (item) => item.quantity ?? '—' },
            ]}
          />
        </Card>
      )}
    </>
  );
}

export function Problems({
  title,
  problems,
  total,
}: {
  title: string;
  problems: Task['problems'];
  total: number;
}): ReactNode {
  if (problems.length === 0) return null;
  const more = total > problems.length && (
    <Muted>
      The first {formatCount(problems.length)} of {formatCount(total)}
    </Muted>
  );
  return (
    <Card title={title} actions={more} flush>
      <SimpleTable
        label={title}
        rows={problems}
        keyOf={({ row, message }) => row ?? message}
        columns={[
          { header: 'Row', cell: ({ row }) => <span style={{ whiteSpace: 'nowrap' }}>{row}</span> },
          { header: 'Problem', cell: ({ message }) => message },
        ]}
      />
    </Card>
  );
}
