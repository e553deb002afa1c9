import { parseOptionalMoney } from '../money.ts';
import type { Proposed } from './assignment.ts';
import { pricerFor, ruleOfListing, type PricingRules } from './pricer.ts';

const EXAMPLES = 5;

type Amount = string | null | undefined;

/** One amount of one product, as it is and as it would be. */
export interface Example {
  productId: number;
  sku: string;
  /** A number is the channel of a listing. */
  of: 'cost' | 'price' | number;
  before: Amount;
  after: Amount;
  cost: Amount;
  error: string | undefined;
}

/** How many there are, and the few that matter most. */
export interface Finding {
  count: number;
  examples: Example[];
}

export interface Impact {
  changed: { costs: number; basePrices: number; listingPrices: number };
  rises: Finding;
  falls: Finding;
  /** Among the prices that change, or whose cost does. */
  belowCost: Finding;
  failures: Finding;
}

/** Counts what it is given, and keeps the examples of greatest size. */
class Largest {
  #count = 0;
  readonly #kept: { size: number; example: Example }[] = [];

  add(example: Example, size: number): void {
    this.#count += 1;
    if (size <= (this.#kept[EXAMPLES - 1]?.size ?? -1)) return;
    this.#kept.push({ size, example });
    this.#kept.sort((a, b) => b.size - a.size).splice(EXAMPLES);
  }

  get finding(): Finding {
    return { count: this.#count, examples: this.#kept.map(({ example }) => example) };
  }
}

/** What a reprice under these rules would do to these products. */
export async function impactOf(
  batches: AsyncIterable<Proposed[]> | Proposed[][],
  rules: PricingRules,
): Promise<Impact> {
  const reprice = pricerFor(rules);
  const changed = { costs: 0, basePrices: 0, listingPrices: 0 };
  const rises = new Largest();
  const falls = new Largest();
  const belowCost = new Largest();
  const failures = new Largest();

  function weighPrice(example: Example, costChanged: boolean): void {
    if (example.error !== undefined) failures.add(example, 0);
    const moved = example.after !== example.before;
    if (moved) changed[example.of === 'price' ? 'basePrices' : 'listingPrices'] += 1;
    if (!moved && !costChanged) return;

    const before = parseOptionalMoney(example.before);
    const after = parseOptionalMoney(example.after);
    const cost = parseOptionalMoney(example.cost);
    if (after === null) return;
    if (moved && before !== null)
      (after > before ? rises : falls).add(example, Math.abs(after - before));
    if (cost !== null && after < cost) belowCost.add(example, cost - after);
  }

  function weighProduct(was: Proposed): void {
    const now = reprice(was);
    const example = (
      of: Example['of'],
      before: Amount,
      after: Amount,
      error?: string,
    ): Example => ({ productId: was.id, sku: was.sku, cost: now.cost, of, before, after, error });
    const costChanged = now.cost !== was.cost;
    if (costChanged) changed.costs += 1;
    if (now.cost_error !== undefined)
      failures.add(example('cost', was.cost, now.cost, now.cost_error), 0);

    weighPrice(example('price', was.price, now.price, now.price_error), costChanged);
    now.listings.forEach(({ channel, price, price_error }, index) => {
      const old = was.listings[index];
      const isFreed = old?.losesCalculator && !ruleOfListing(old, rules.calculations);
      const after = isFreed ? now.price : (price ?? now.price);
      weighPrice(example(channel, old?.price ?? was.price, after, price_error), costChanged);
    });
  }

  for await (const products of batches) products.forEach(weighProduct);
  return {
    changed,
    rises: rises.finding,
    falls: falls.finding,
    belowCost: belowCost.finding,
    failures: failures.finding,
  };
}
