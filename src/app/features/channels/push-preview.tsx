import { useState, type ReactNode } from 'react';
import type { Cell } from '../../../domain/files/csv.ts';
import type { PushPreview } from '../../../domain/wire/channel.ts';
import { api, explain, type Result } from '../../api/client.ts';
import { OnlineButton, ServerButton } from '../../api/server-button.tsx';
import { FromServer } from '../../api/server-data.tsx';
import { useServerData } from '../../api/use-server-data.ts';
import { useApp } from '../../data/context.tsx';
import { formatAmount, formatCount } from '../../format.ts';
import { FormActions } from '../../forms/form.tsx';
import { Button } from '../../ui/button.tsx';
import { Figures, Muted, TwoLines } from '../../ui/layout.tsx';
import { Dialog } from '../../ui/overlays.tsx';
import { SimpleTable } from '../../ui/simple-table.tsx';
import { ExportButton } from '../export/export-button.tsx';
import styles from './channels.module.css';

interface Props {
  channelId: number;
  of: 'due' | 'drifted';
  /** Names the action, as in "Start sending". */
  confirmLabel: string;
  confirm: () => Promise<Result<object>>;
  onDone: () => void;
}

/** Nothing that overwrites a channel's figures is offered without showing them first. */
export function ReviewButton(props: Props): ReactNode {
  const [open, setOpen] = useState(false);
  return (
    <>
      <OnlineButton variant="primary" onPress={() => setOpen(true)}>
        Review changes
      </OnlineButton>
      {open && <PreviewDialog {...props} onClose={() => setOpen(false)} />}
    </>
  );
}

function PreviewDialog({
  channelId,
  of,
  confirmLabel,
  confirm,
  onDone,
  onClose,
}: Props & { onClose: () => void }): ReactNode {
  const path = `/api/channels/${channelId}/preview?of=${of}`;
  const source = useServerData<{ preview: PushPreview }>(path);
  function finish(): void {
    onClose();
    onDone();
  }
  return (
    <Dialog title="What would change on the channel" wide onClose={onClose}>
      <FromServer source={source}>
        {({ preview }) => (
          <>
            <Changes preview={preview} />
            <FormActions>
              {preview.total > 0 && (
                <ExportButton
                  fileName="changes.csv"
                  rows={() => allChanges(`${path}&examples=${preview.total}`)}
                />
              )}
              <Button onPress={onClose}>Not now</Button>
              <ServerButton variant="primary" call={confirm} onSuccess={finish}>
                {confirmLabel}
              </ServerButton>
            </FormActions>
          </>
        )}
      </FromServer>
    </Dialog>
  );
}

async function allChanges(path: string): Promise<Cell[][]> {
  const result = await api<{ preview: PushPreview }>('GET', path);
  if (!result.success) throw new Error(explain(result));
  const { examples } = result.preview;
  return [
    [
      'SKU',
      'Title',
      'Quantity now',
      'New quantity',
      ...(examples[0]?.price ? ['Price now', 'New price'] : []),
    ],
    ...examples.map(({ sku, title, quantity, price }) => [
      ...[sku, title, quantity.from, quantity.to],
      ...(price ? [price.from, price.to] : []),
    ]),
  ];
}

function Move({ from, to }: Record<'from' | 'to', string>): ReactNode {
  if (from === to) return <Muted>{from}</Muted>;
  return (
    <>
      <Muted>{from} →</Muted> <strong>{to}</strong>
    </>
  );
}

function Changes({
  preview: { total, zeroed, lowered, raised, repriced, examples },
}: {
  preview: PushPreview;
}): ReactNode {
  const { can, config } = useApp();
  const units = (count: number | null): string => (count === null ? '—' : formatCount(count));
  if (total === 0) return <p>Its listings match Packhouse, so nothing changes now.</p>;
  return (
    <>
      <Figures
        items={[
          ['Set to 0', formatCount(zeroed)],
          ['Lowered', formatCount(lowered)],
          ['Raised', formatCount(raised)],
          ['Repriced', formatCount(repriced)],
        ]}
      />
      <div
        className={styles.examples}
        tabIndex={0}
        role="group"
        aria-label="Listings that would change"
      >
        <SimpleTable
          label="Changes"
          rows={examples}
          keyOf={({ id }) => id}
          columns={[
            {
              header: 'Listing',
              cell: ({ title, sku }) => <TwoLines second={sku}>{title}</TwoLines>,
            },
            {
              header: 'Quantity',
              numeric: true,
              cell: ({ quantity }) => <Move from={units(quantity.from)} to={units(quantity.to)} />,
            },
            can('PriceView') && {
              header: 'Price',
              numeric: true,
              cell: ({ price }) => (
                <Move
                  from={formatAmount(price?.from, config.currency)}
                  to={formatAmount(price?.to, config.currency)}
                />
              ),
            },
          ]}
        />
      </div>
      {total > examples.length && (
        <Muted>
          These are {examples.length} of {formatCount(total)}, the greatest falls in quantity first.
        </Muted>
      )}
    </>
  );
}
