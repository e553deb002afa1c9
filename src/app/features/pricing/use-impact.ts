import { useEffect, useState } from 'react';
import type { Impact } from '../../../domain/pricing/impact.ts';
import { newUuid } from '../../../offline/uuid.ts';
import type { Proposal } from '../../../workers/catalogue/price-preview.ts';
import { useApp } from '../../data/context.tsx';

/** Long enough to pass over the keystrokes of one number. */
const PAUSE_MS = 300;

interface ImpactState {
  /** The last answer, which stays on the screen while the next is worked out. */
  answer: Impact | 'failed' | undefined;
  isCurrent: boolean;
}

export function useImpact(proposal: Proposal): ImpactState {
  const { catalogue } = useApp().workspace;
  const asked = JSON.stringify(proposal);
  const [last, setLast] = useState<{ asked: string; answer: Impact | 'failed' }>();

  useEffect(() => {
    const id = newUuid();
    let isWanted = true;
    function finish(answer: Impact | 'failed'): void {
      if (isWanted) setLast({ asked, answer });
    }
    const timer = setTimeout(() => {
      catalogue
        .previewPrices(id, JSON.parse(asked) as Proposal)
        .then(finish, () => finish('failed'));
    }, PAUSE_MS);
    return () => {
      isWanted = false;
      clearTimeout(timer);
      void catalogue.stopPreview(id);
    };
  }, [catalogue, asked]);

  return { answer: last?.answer, isCurrent: last?.asked === asked };
}
