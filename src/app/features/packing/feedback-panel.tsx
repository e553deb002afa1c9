import {
  CircleCheck,
  OctagonX,
  PackageCheck,
  PackageOpen,
  ScanBarcode,
  TriangleAlert,
  type LucideIcon,
} from 'lucide-react';
import { useEffect, useEffectEvent, useRef, useState, type ReactNode } from 'react';
import type { Feedback, StationState } from '../../../offline/packing-station/state.ts';
import { useApp } from '../../data/context.tsx';
import { beep } from '../../ui/beep.ts';
import { useOrderFlags } from '../orders/order-flags.tsx';
import styles from './feedback-panel.module.css';
import { messageFor, type Message } from './wording.ts';

const ICONS: Record<Message['tone'], LucideIcon> = {
  neutral: ScanBarcode,
  info: PackageOpen,
  success: CircleCheck,
  warning: TriangleAlert,
  danger: OctagonX,
  done: PackageCheck,
};

const NO_ORDER = { hashes: [] };

/** Names the product behind a stray code. The verdict never waits for this. */
function useScannedName(feedback: Feedback): string | undefined {
  const { catalogue } = useApp().workspace;
  const [found, setFound] = useState<{ code: string; name: string }>();
  const code = 'code' in feedback ? feedback.code : undefined;

  useEffect(() => {
    if (code === undefined) return;
    catalogue.findByCode(code).then(([product]) => {
      if (product) setFound({ code, name: `${product.title} (${product.sku})` });
    }, console.warn);
  }, [catalogue, code]);
  return found?.code === code ? found?.name : undefined;
}

/** The answer to each scan, as words, colour and sound. */
export function FeedbackPanel({ feedback, bench }: StationState): ReactNode {
  const flags = useOrderFlags(bench?.order ?? NO_ORDER);
  const scannedName = useScannedName(feedback);
  const { tone, title, text } = messageFor(feedback, bench, {
    scannedName,
    flagged: flags.length > 0,
  });
  const Icon = ICONS[tone];
  const panel = useRef<HTMLDivElement>(null);

  // The blink shows that a scan was heard when its answer is the same as the last.
  const signal = useEffectEvent(() => {
    if (tone === 'neutral') return;
    beep(tone);
    if (!matchMedia('(prefers-reduced-motion: reduce)').matches)
      panel.current?.animate({ scale: [0.975, 1] }, { duration: 160, easing: 'ease-out' });
  });
  useEffect(() => signal(), [feedback]);

  return (
    <div
      ref={panel}
      className={styles.panel}
      data-tone={tone}
      role="status"
      aria-live="assertive"
      aria-label="Last scan"
    >
      <Icon />
      <div>
        <strong>{title}</strong> <p>{text}</p>
      </div>
    </div>
  );
}
