import { useRef, useState } from 'react';
import { insideArea } from '../../../domain/stock/locations.ts';
import type { Product } from '../../../domain/wire/product.ts';
import { forgetTallies, tally } from '../../../offline/tallies.ts';
import { useApp } from '../../data/context.tsx';
import { useQueue } from '../../data/use-queue.ts';
import { formatCount } from '../../format.ts';
import { beep } from '../../ui/beep.ts';

export interface Feedback {
  tone: 'success' | 'warning' | 'danger';
  title: string;
  text?: string;
  action?: { label: string; run: () => void };
}

export interface Counting {
  feedback: Feedback | undefined;
  scan: (code: string) => void;
  /** Null makes the product uncounted again. */
  set: (product: Product, count: number | null) => void;
}

export function holdsStock({ components, detail }: Product): boolean {
  return components.length === 0 && !detail.isVirtual;
}

export function useCounting(area: string): Counting {
  const { workspace, can } = useApp();
  const queue = useQueue();
  const [feedback, setFeedback] = useState<Feedback>();
  const steps = useRef(Promise.resolve());

  /** Steps run in order, so that the feedback is always about the last scan. */
  function run(step: () => Promise<Feedback | undefined>): void {
    steps.current = steps.current
      .then(step)
      .catch((): Feedback => ({
        tone: 'danger',
        title: 'Not counted',
        text: 'This device could not store it.',
      }))
      .then((next) => {
        if (next) beep(next.tone);
        setFeedback(next);
      });
  }

  async function count(product: Product, next: (soFar: number) => number): Promise<Feedback> {
    const counted = await tally(workspace.db, () => new Date(), { area, product }, next);
    const undo = (): void => run(() => count(product, (soFar) => Math.max(0, soFar - 1)));
    return {
      tone: counted.count > counted.expected ? 'warning' : 'success',
      title: `${product.sku}: ${formatCount(counted.count)} of ${formatCount(counted.expected)}`,
      text: product.title,
      action: counted.count > 0 ? { label: 'One fewer', run: undo } : undefined,
    };
  }

  /** Counting one stray unit would make it the product's whole stock, so it has to move here first. */
  function stray(product: Product): Feedback {
    const { id, sku, detail } = product;
    const move = async (): Promise<Feedback | undefined> => {
      const args = { productId: id, changes: { location: area } };
      const moved = await queue({ label: sku, command: { name: 'product.update', args } });
      return moved ? count(product, (soFar) => soFar + 1) : undefined;
    };
    return {
      tone: 'danger',
      title: `Not counted: ${sku} ${detail.location ? `belongs in ${detail.location}` : 'has no location'}`,
      action: can('ProductEdit')
        ? { label: 'All of it is here now', run: () => run(move) }
        : undefined,
    };
  }

  async function scanned(code: string): Promise<Feedback> {
    const found = await workspace.catalogue.findByCode(code);
    const stocked = found.filter(holdsStock);
    const isInside = insideArea(area);
    const [here, another] = stocked.filter(({ detail }) => isInside(detail.location));
    const refuse = (text: string): Feedback => ({ tone: 'danger', title: 'Not counted', text });

    if (here && another)
      return refuse(`${here.sku} and ${another.sku} share this barcode. Type their counts.`);
    if (here) return count(here, (soFar) => soFar + 1);
    if (stocked[0]) return stray(stocked[0]);
    return refuse(
      found[0] ? `${found[0].sku} holds no stock of its own.` : `No product has the code ${code}.`,
    );
  }

  return {
    feedback,
    scan: (code) => run(() => scanned(code)),
    set: (product, figure) =>
      run(async () => {
        if (figure !== null) return count(product, () => figure);
        await forgetTallies(workspace.db, [{ productId: product.id }]);
        return undefined;
      }),
  };
}
