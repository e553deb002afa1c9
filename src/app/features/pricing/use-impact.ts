import { wrap } from 'comlink';
import { useEffect, useState } from 'react';
import type { Impact } from '../../../domain/pricing/impact.ts';
import type { PricingWorker, Proposal } from '../../../workers/pricing.worker.ts';
import { useApp } from '../../data/context.tsx';

/** Long enough to pass over the keystrokes of one number. */
const PAUSE_MS = 300;

interface ImpactState {
  /** The last answer, which stays on the screen while the next is worked out. */
  answer: Impact | 'failed' | undefined;
  isCurrent: boolean;
}

/** Each proposal gets a worker of its own. Ending it is the only way to stop outdated work at once. */
export function useImpact(proposal: Proposal): ImpactState {
  const { owner } = useApp().workspace;
  const asked = JSON.stringify(proposal);
  const [last, setLast] = useState<{ asked: string; answer: Impact | 'failed' }>();

  useEffect(() => {
    let worker: Worker | undefined;
    function finish(answer: Impact | 'failed'): void {
      worker?.terminate();
      setLast({ asked, answer });
    }
    const timer = setTimeout(() => {
      worker = new Worker(new URL('../../../workers/pricing.worker.ts', import.meta.url), {
        type: 'module',
      });
      worker.onerror = () => finish('failed');
      wrap<PricingWorker>(worker)
        .impact(owner, JSON.parse(asked) as Proposal)
        .then(finish, () => finish('failed'));
    }, PAUSE_MS);
    return () => {
      clearTimeout(timer);
      worker?.terminate();
    };
  }, [owner, asked]);

  return { answer: last?.answer, isCurrent: last?.asked === asked };
}
