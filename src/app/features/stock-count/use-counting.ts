import { useRef, useState } from 'react';
import { countIn, possibleScans } from '../../../domain/stock/count-entry.ts';
import { insideArea } from '../../../domain/stock/locations.ts';
import type { Product } from '../../../domain/wire/product.ts';
import { forgetTallies, tally, type TallyEntry } from '../../../offline/tallies.ts';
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
  /** Takes what was left in a product's field: a figure, a scan, or nothing to make it uncounted. */
  enter: (product: Product, text: string) => void;
}

export function holdsStock({ components, detail }: Product): boolean {
  return components.length === 0 && !detail.isVirtual;
}

const refuse = (text: string): Feedback => ({ tone: 'danger', title: 'Not counted', text });

export function useCounting(area: string): Counting {
  const { workspace, can } = useApp();
  const queue = useQueue();
  const [feedback, setFeedback] = useState<Feedback>();
  const steps = useRef(Promise.resolve());

  /** Steps run in order, so that the feedback is always about the last scan. */
  function run(step: () => Promise<Feedback | undefined>): void {
    steps.current = steps.current
      .then(step)
      .catch(() => refuse('This device could not store it.'))
      .then((next) => {
        if (next) beep(next.tone);
        setFeedback(next);
      });
  }

  /** Taking back the only unit must not leave a count of 0, which would write the stock off. */
  async function uncount(product: Product): Promise<Feedback> {
    await forgetTallies(workspace.db, [{ productId: product.id }]);
    return {
      tone: 'warning',
      title: `${product.sku}: not counted`,
      text: 'Its stock stays as it is.',
    };
  }

  async function oneFewer(product: Product): Promise<Feedback> {
    const soFar = (await workspace.db.tallies.get(product.id))?.count ?? 0;
    return soFar > 1 ? count(product, { add: -1 }) : uncount(product);
  }

  async function count(product: Product, entry: TallyEntry): Promise<Feedback> {
    const counted = await tally(workspace.db, () => new Date(), { area, product }, entry);
    const undo = (): void => run(() => oneFewer(product));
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
      return moved ? count(product, { add: 1 }) : undefined;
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

    if (here && another)
      return refuse(`${here.sku} and ${another.sku} share this barcode. Type their counts.`);
    if (here) return count(here, { add: 1 });
    if (stocked[0]) return stray(stocked[0]);
    return refuse(
      found[0] ? `${found[0].sku} holds no stock of its own.` : `No product has the code ${code}.`,
    );
  }

  async function entered(product: Product, text: string): Promise<Feedback> {
    if (text === '') return uncount(product);
    for (const scan of possibleScans(text)) {
      if ((await workspace.catalogue.findByCode(scan.code)).length === 0) continue;
      if (scan.count !== undefined) await count(product, { count: scan.count });
      return scanned(scan.code);
    }
    const figure = countIn(text);
    return figure === undefined
      ? refuse(`${text} is neither a whole number of 0 or more nor a product's code.`)
      : count(product, { count: figure });
  }

  return {
    feedback,
    scan: (code) => run(() => scanned(code)),
    enter: (product, text) => run(() => entered(product, text)),
  };
}
