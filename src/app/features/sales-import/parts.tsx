import { Link } from '@tanstack/react-router';
import type { ReactNode } from 'react';
import type { ImportRecord, SoldItem } from '../../../domain/wire/import.ts';
import type { Task } from '../../../domain/wire/task.ts';
import { DeleteButton } from '../../api/delete-button.tsx';
import { useApp } from '../../data/context.tsx';
import { formatCount, formatDays } from '../../format.ts';
import { showToast } from '../../state/toasts.ts';
import { TwoLines } from '../../ui/layout.tsx';
import { ExportButton } from '../export/export-button.tsx';
import { IMPORT_PATHS } from '../imports/calls.ts';
import { ExportImports, ImportBadge, whoAndWhen } from '../imports/import-state.tsx';
import { Counts, RowsCard } from '../imports/parts.tsx';

const COUNT_LABELS = {
  created: 'New lines',
  repeated: 'Imported before',
  updated: 'Corrected',
  cancelled: 'Now cancelled',
  ordered: 'In your orders',
  refused: 'Refused',
};

export function SalesCounts({ counts }: { counts: Task['counts'] }): ReactNode {
  return <Counts counts={counts} labels={COUNT_LABELS} optional={['updated', 'cancelled']} />;
}

/** "Mar 1, 2026 – Apr 30, 2026". */
export function formatPeriod({
  first_day,
  last_day,
}: Record<'first_day' | 'last_day', string | null>): string | undefined {
  if (first_day === null || last_day === null) return undefined;
  return formatDays({ start: first_day, end: last_day });
}

export function Unmatched({
  items,
  total,
}: {
  items: readonly SoldItem[];
  total: number;
}): ReactNode {
  const rows = [
    ['SKU', 'Title', 'Units sold'],
    ...items.map(({ sku, title, quantity }) => [sku, title, quantity]),
  ];
  return (
    <RowsCard
      title="Items that match no product"
      rows={items}
      total={total}
      actions={
        items.length === total && <ExportButton fileName="unmatched-items.csv" rows={() => rows} />
      }
      columns={[
        {
          header: 'Item',
          cell: ({ sku, title }) => <TwoLines second={sku ?? 'No SKU'}>{title || sku}</TwoLines>,
        },
        { header: 'Units', numeric: true, cell: ({ quantity }) => formatCount(quantity) },
      ]}
    />
  );
}

interface ListProps {
  imports: readonly ImportRecord[];
  showsChannel?: boolean;
  onDeleted: () => void;
}

export function ImportList({ imports, showsChannel = false, onDeleted }: ListProps): ReactNode {
  const { can, config } = useApp();
  const name = ({ id, file_name }: ImportRecord): ReactNode =>
    can('MetricsCreate') ? (
      <Link to="/orders/metrics-import" search={{ import: id }}>
        {file_name}
      </Link>
    ) : (
      file_name
    );
  const remove = ({ id, file_name, task }: ImportRecord): ReactNode =>
    task.status !== 'running' && (
      <DeleteButton
        noun="import"
        name={file_name}
        path={`${IMPORT_PATHS.sales}/${id}`}
        onDone={() => {
          showToast('Successfully deleted the import.');
          onDeleted();
        }}
      >
        Its sales leave the history, except those that another import holds too.
      </DeleteButton>
    );

  return (
    <RowsCard
      title="Imports"
      actions={<ExportImports imports={imports} counts={COUNT_LABELS} />}
      rows={imports}
      columns={[
        {
          header: 'File',
          cell: (record) => (
            <TwoLines second={whoAndWhen(record, config.timezone)}>{name(record)}</TwoLines>
          ),
        },
        showsChannel && { header: 'Channel', optional: true, cell: ({ channel }) => channel?.name },
        {
          header: 'New lines',
          numeric: true,
          optional: true,
          cell: ({ task }) => formatCount(task.counts.created ?? 0),
        },
        {
          header: 'Status',
          numeric: true,
          optional: true,
          cell: (record) => <ImportBadge record={record} />,
        },
        can('MetricsDelete') && { header: 'Actions', numeric: true, cell: remove },
      ]}
    />
  );
}
