import { barcodeKey } from '../packing/codes.ts';
import { skuKey } from '../products/sku.ts';
import type { Match } from '../wire/remote-listing.ts';
import { likeness, TitleIndex, wordsOf } from './title-index.ts';

export const MATCHES_KEPT = 3;
/** Only the very same SKU scores this. */
export const CERTAIN = 100;

/** How sure each kind of evidence makes us by itself, from 0 to 1. */
const SURENESS = { barcode: 0.95, respelledSku: 0.85, sameTitle: 0.8, extendedSku: 0.6 };
/** Titles with less than this in common are no evidence. */
const LEAST_LIKENESS = 0.5;
/** A code that more products share than this is a placeholder, such as 0000000000000. */
const MOST_SHARERS = 20;

/** What a product or a listing is recognised by. */
export interface Marks {
  sku: string | null;
  barcodes: readonly string[];
  /** With the options of a variation. */
  title: string;
}

interface Entry {
  id: number;
  skuKey: string;
  words: string[];
}

interface Evidence {
  type: Match['type'];
  sureness: number;
}

/** Scores the products that a listing may be. It looks only at those that share a code or rare words with it. */
export class Matcher {
  readonly #bySku = new Map<string, Entry[]>();
  readonly #byBarcode = new Map<string, Entry[]>();
  readonly #titles = new TitleIndex<Entry>();
  #scored = 0;

  /** How many times a product has been looked at for a listing. */
  get comparisons(): number {
    return this.#scored + this.#titles.looks;
  }

  /** Add every product before matching the first listing. */
  add(id: number, { sku, barcodes, title }: Marks): void {
    const entry = { id, skuKey: skuKey(sku ?? ''), words: wordsOf(title) };
    file(this.#bySku, partsOf(entry.skuKey).join('') || entry.skuKey, entry);
    for (const barcode of barcodes) file(this.#byBarcode, barcodeKey(barcode), entry);
    this.#titles.add(entry);
  }

  /** The best first. */
  matches(listing: Marks): Match[] {
    const words = wordsOf(listing.title);
    const byCode = this.#evidenceOfCodes(listing);
    const candidates = new Set([...byCode.keys(), ...this.#titles.candidates(words)]);
    this.#scored += candidates.size;

    return [...candidates]
      .flatMap((entry) => {
        const evidence = [...(byCode.get(entry) ?? []), ...evidenceOfTitle(words, entry)];
        return evidence.length > 0 ? weigh(entry.id, evidence) : [];
      })
      .sort((a, b) => b.score - a.score || a.product_id - b.product_id)
      .slice(0, MATCHES_KEPT);
  }

  #evidenceOfCodes({ sku, barcodes }: Marks): Map<Entry, Evidence[]> {
    const found = new Map<Entry, Evidence[]>();
    function note(entries: readonly Entry[] | undefined, evidence: Evidence): void {
      if (!entries || entries.length > MOST_SHARERS) return;
      for (const entry of entries) {
        const known = found.get(entry) ?? [];
        if (!known.some(({ type }) => type === evidence.type))
          found.set(entry, [...known, evidence]);
      }
    }

    if (sku !== null) {
      const key = skuKey(sku);
      const parts = partsOf(key);
      const respelled = this.#bySku.get(parts.join('') || key);
      const same = respelled?.filter((entry) => entry.skuKey === key);
      note(same, { type: 'sku', sureness: 1 });
      note(respelled, { type: 'sku', sureness: SURENESS.respelledSku });
      // Sellers mark a channel's SKUs at either end: MUG-01-FBA, AMZ-MUG-01.
      for (const stem of parts.length > 1 ? [parts.slice(0, -1), parts.slice(1)] : [])
        note(this.#bySku.get(stem.join('')), { type: 'sku', sureness: SURENESS.extendedSku });
    }
    // Some use the barcode as the SKU.
    for (const code of sku === null ? barcodes : [...barcodes, sku])
      note(this.#byBarcode.get(barcodeKey(code)), { type: 'barcode', sureness: SURENESS.barcode });
    return found;
  }
}

function partsOf(key: string): string[] {
  return key.match(/[\p{L}\p{N}]+/gu) ?? [];
}

function file(index: Map<string, Entry[]>, key: string, entry: Entry): void {
  const entries = index.get(key);
  if (entries) entries.push(entry);
  else index.set(key, [entry]);
}

function evidenceOfTitle(words: readonly string[], entry: Entry): Evidence[] {
  const share = likeness(words, entry.words);
  return share < LEAST_LIKENESS ? [] : [{ type: 'title', sureness: share * SURENESS.sameTitle }];
}

/** Each piece of evidence takes its share off the doubt that the others leave. The strongest names the match. */
function weigh(productId: number, evidence: readonly Evidence[]): Match {
  const doubt = evidence.reduce((left, { sureness }) => left * (1 - sureness), 1);
  const { type } = evidence.reduce((best, each) => (each.sureness > best.sureness ? each : best));
  const score = doubt === 0 ? CERTAIN : Math.min(CERTAIN - 1, Math.round(CERTAIN * (1 - doubt)));
  return { product_id: productId, score, type };
}

/** The best match, if it scores at least this and no other is as good. */
export function clearMatch<Each extends Match>(
  [best, next]: readonly Each[],
  leastScore: number,
): Each | undefined {
  return best && best.score >= leastScore && best.score !== next?.score ? best : undefined;
}
