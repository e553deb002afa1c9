import { useState, type ReactNode } from 'react';
import type { MetricsChannel, SalesPreview } from '../../../domain/wire/import.ts';
import { api } from '../../api/client.ts';
import { ServerButton } from '../../api/server-button.tsx';
import { useServerData } from '../../api/use-server-data.ts';
import { countOf } from '../../format.ts';
import { FieldRow } from '../../forms/form.tsx';
import { Select, TextField } from '../../ui/fields.tsx';
import { Card, Inline, Muted } from '../../ui/layout.tsx';
import { IMPORT_PATHS, PATIENT } from '../imports/calls.ts';
import type { PreviewProps } from '../imports/file-steps.tsx';
import { Problems } from '../imports/parts.tsx';
import { formatPeriod, SalesCounts, Unmatched } from './parts.tsx';

const NEW_CHANNEL = { value: '', label: 'A new channel…' };
const CURRENCIES = Intl.supportedValuesOf('currency').map((code) => ({ value: code, label: code }));

export function Preview({
  preview,
  fileId,
  isCurrent,
  settings,
  onChange,
  onStarted,
}: PreviewProps<SalesPreview> & { onStarted: () => void }): ReactNode {
  const channels =
    useServerData<{ channels: MetricsChannel[] }>('/api/metrics-channels').data?.channels ?? [];
  /** Undefined unless a new channel is being named. */
  const [newName, setNewName] = useState<string>();
  const { counts, unmatchedCount } = preview;
  const channel = newName?.trim() ?? settings.channel ?? preview.channel;
  const names = [
    ...new Set([...channels.map(({ name }) => name), ...(newName === undefined ? [channel] : [])]),
  ];
  const lines = counts.created + counts.repeated + counts.cancelled + counts.ordered;

  return (
    <>
      <Card title="Preview" actions={<Muted>{formatPeriod(preview)}</Muted>}>
        <SalesCounts counts={counts} />
        <FieldRow>
          <Select
            label="Metrics channel"
            value={newName === undefined ? channel : NEW_CHANNEL.value}
            options={[...names.map((name) => ({ value: name, label: name })), NEW_CHANNEL]}
            onChange={(name) => {
              setNewName(name === NEW_CHANNEL.value ? '' : undefined);
              if (name !== NEW_CHANNEL.value) onChange({ channel: name });
            }}
          />
          {newName !== undefined && (
            <TextField
              label="Channel name"
              maxLength={100}
              autoFocus
              value={newName}
              onChange={setNewName}
              onBlur={() => {
                if (channel !== '') onChange({ channel });
              }}
            />
          )}
          <Select
            label="Currency"
            help="For the rows that name none."
            value={settings.currency ?? preview.currency}
            options={CURRENCIES}
            onChange={(currency) => onChange({ currency })}
          />
        </FieldRow>
        {unmatchedCount > 0 && (
          <Muted>
            {countOf(unmatchedCount, 'item matches', 'items match')} no product. Their sales are
            imported too, and link up once a product has their SKU.
          </Muted>
        )}
        <Inline>
          <ServerButton
            variant="primary"
            isDisabled={channel === '' || lines === 0 || (!isCurrent && newName === undefined)}
            call={() =>
              api(
                'POST',
                `${IMPORT_PATHS.sales}/${fileId}?wait=false`,
                { ...settings, channel },
                PATIENT,
              )
            }
            onSuccess={onStarted}
          >
            Import {countOf(lines, 'line')}
          </ServerButton>
          {lines > counts.created && (
            <Muted>Lines that are already here are not counted twice.</Muted>
          )}
        </Inline>
      </Card>
      <Problems rows={preview.problems} total={preview.problemCount} />
      <Unmatched items={preview.unmatched} total={unmatchedCount} />
    </>
  );
}
