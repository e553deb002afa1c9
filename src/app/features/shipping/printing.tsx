import { FileText, Printer } from 'lucide-react';
import type { ReactNode } from 'react';
import type { PrintOptions, ShippingLabel } from '../../../domain/wire/shipping.ts';
import { api } from '../../api/client.ts';
import { ServerButton } from '../../api/server-button.tsx';
import { useApp } from '../../data/context.tsx';
import { countOf } from '../../format.ts';
import { useKept } from '../../state/kept.ts';
import { openWindow } from '../../state/messages.ts';
import { Choice } from '../settings/settings-card.tsx';

type Paper = Pick<PrintOptions, 'paper'>;

const PAPERS = [
  ['4x6', '4 × 6 in'],
  ['letter', 'Letter'],
] as const;

/** Remembered on the device, because that is where the printer is. */
function useLabelPaper(): [Paper, (choice: Paper) => void] {
  return useKept<Paper>('shipping-paper', { paper: '4x6' });
}

export function LabelPaperChoice(): ReactNode {
  const [{ paper }, keep] = useLabelPaper();
  return (
    <Choice label="Paper" choices={PAPERS} value={paper} onChange={(paper) => keep({ paper })} />
  );
}

/** Opens these labels as one PDF, and their separate customs forms as another. Nothing is bought. */
export function PrintButtons({ labels }: { labels: readonly ShippingLabel[] }): ReactNode {
  const [{ paper }] = useLabelPaper();
  const mayPrint = useApp().can('PiiView');

  function button(part: PrintOptions['part'], noun: string): ReactNode {
    const isLabel = part === 'labels';
    const ids = labels
      .filter((label) => (isLabel ? label.hasFile : label.hasForms))
      .map(({ id }) => id);
    return (
      ids.length > 0 && (
        <ServerButton
          icon={isLabel ? Printer : FileText}
          call={() => api<{ url: string }>('POST', '/api/shipping/print-links', { labels: ids })}
          onSuccess={({ url }) => openWindow(`${url}?paper=${paper}&part=${part}`)}
        >
          Print {ids.length === 1 ? noun : countOf(ids.length, noun)}
        </ServerButton>
      )
    );
  }

  return (
    mayPrint && (
      <>
        {button('labels', 'label')}
        {button('forms', 'customs form')}
      </>
    )
  );
}
