import type { ReactNode } from 'react';
import type { PreviewRow, ProductPreview } from '../../../domain/wire/import.ts';
import { api } from '../../api/client.ts';
import { ServerButton } from '../../api/server-button.tsx';
import { countOf } from '../../format.ts';
import { FieldRow } from '../../forms/form.tsx';
import { Banner } from '../../ui/banner.tsx';
import { Card, Inline, Muted, TwoLines } from '../../ui/layout.tsx';
import type { SimpleColumn } from '../../ui/simple-table.tsx';
import { IMPORT_PATHS, PATIENT } from '../imports/calls.ts';
import type { PreviewProps } from '../imports/file-steps.tsx';
import { Counts, Problems, ROW_NUMBER, RowsCard } from '../imports/parts.tsx';
import { Choice } from '../settings/settings-card.tsx';
import styles from './product-import.module.css';

const MODES = [
  ['both', 'Create and update'],
  ['create', 'Only create new products'],
  ['update', 'Only update existing products'],
] as const;
const QUANTITIES = [
  ['set', 'Replace the stock'],
  ['add', 'Add to the stock'],
  ['keep', 'Leave the stock alone'],
] as const;
const NAMES_LISTED = 5;

const PRODUCT: SimpleColumn<PreviewRow> = {
  header: 'Product',
  cell: ({ sku, title }) => <TwoLines second={sku}>{title}</TwoLines>,
};

export function Preview({
  preview,
  fileId,
  isCurrent,
  settings,
  onChange,
  onStarted,
}: PreviewProps<ProductPreview> & { onStarted: () => void }): ReactNode {
  const { counts, mapping, stockChanges, newTags, newVendors } = preview;
  const hasQuantity = Object.values(mapping).some(
    (field) => field === 'quantity' || field === 'available',
  );
  const touched = counts.created + counts.updated;
  const additions = [listOf('tag', newTags), listOf('vendor', newVendors)].filter(Boolean);

  return (
    <>
      <Card title="Preview">
        <Counts
          counts={counts}
          labels={{
            created: 'To create',
            updated: 'To change',
            unchanged: 'Unchanged',
            ignored: 'Passed over',
            refused: 'Refused',
          }}
          optional={['ignored']}
        />
        <FieldRow>
          <Choice
            label="Products"
            choices={MODES}
            value={settings.mode ?? 'both'}
            onChange={(mode) => onChange({ mode })}
          />
          {hasQuantity && (
            <Choice
              label="Quantities"
              choices={QUANTITIES}
              value={settings.quantity ?? 'set'}
              onChange={(quantity) => onChange({ quantity })}
            />
          )}
        </FieldRow>
        {stockChanges > 0 && (settings.quantity ?? 'set') === 'set' && (
          <Banner
            tone="warning"
            title={`The stock of ${countOf(stockChanges, 'product')} is replaced`}
          >
            Whatever has been sold or received since this file was made would be undone. If the file
            is not meant to change stock, choose “Leave the stock alone”.
          </Banner>
        )}
        {additions.length > 0 && <Muted>The import also adds {additions.join(' and ')}.</Muted>}
        <Inline>
          <ServerButton
            variant="primary"
            isDisabled={!isCurrent || touched + counts.refused === 0}
            call={() => api('POST', `${IMPORT_PATHS.products}/${fileId}`, settings, PATIENT)}
            onSuccess={onStarted}
          >
            Import {countOf(touched, 'product')}
          </ServerButton>
          <Muted>
            {touched > 0
              ? 'An empty cell changes nothing. You can undo the import.'
              : 'This file would change nothing.'}
          </Muted>
        </Inline>
      </Card>
      <Problems rows={preview.problems} total={preview.problemCount} />
      <RowsCard
        title="To change"
        rows={preview.updated}
        total={counts.updated}
        columns={[
          ROW_NUMBER,
          PRODUCT,
          { header: 'Changes', cell: (row) => <Changes row={row} showsOld /> },
        ]}
      />
      <RowsCard
        title="To create"
        rows={preview.created}
        total={counts.created}
        columns={[ROW_NUMBER, PRODUCT, { header: 'Values', cell: (row) => <Changes row={row} /> }]}
      />
      <RowsCard
        title="Unchanged"
        rows={preview.unchanged}
        total={counts.unchanged}
        columns={[ROW_NUMBER, PRODUCT]}
      />
    </>
  );
}

/** "7 tags (a, b, c, d, e, …)". */
function listOf(noun: string, names: readonly string[]): string {
  const listed = [...names.slice(0, NAMES_LISTED), ...(names.length > NAMES_LISTED ? ['…'] : [])];
  return names.length === 0 ? '' : `${countOf(names.length, noun)} (${listed.join(', ')})`;
}

function Changes({ row, showsOld }: { row: PreviewRow; showsOld?: boolean }): ReactNode {
  return (
    <ul className={showsOld ? styles.changes : styles.values}>
      {row.changes.map(({ label, from, to }) => (
        <li key={label}>
          <Muted>{label}</Muted> {showsOld && `${from || 'none'} → `}
          <strong>{to || 'none'}</strong>
        </li>
      ))}
    </ul>
  );
}
