import { sumOf } from '../collections.ts';
import { linesToPack, type Products } from '../packing/contents.ts';
import { roundUpOunces, toOunces } from '../weight.ts';
import type { Order, OrderLine } from '../wire/order.ts';
import type { Product } from '../wire/product.ts';

/** One order line as a carrier and a customs officer see it. */
export interface Content {
  line: OrderLine;
  title: string;
  quantity: number;
  /** Of one unit. Undefined if it, or a part of it, has no weight. */
  ounces: number | undefined;
  tariffCode: string | undefined;
  origin: string | undefined;
}

function ownOunces({ detail }: Product): number | undefined {
  return detail.weight ? toOunces(detail.weight, detail.weightUnit ?? 'lb') : undefined;
}

/** A pack's own weight includes its wrapping, so it wins over the sum of its parts. */
function unitOunces(line: OrderLine, products: Products): number | undefined {
  const product = products.get(line.product_id ?? 0);
  const own = product && ownOunces(product);
  if (own !== undefined || !line.parts) return own;

  let total = 0;
  for (const { product_id, quantity } of line.parts) {
    const part = products.get(product_id);
    if (part?.detail.isVirtual) continue;
    const ounces = part && ownOunces(part);
    if (ounces === undefined) return undefined;
    total += ounces * quantity;
  }
  return total;
}

function propertyOf(product: Product | undefined, name: RegExp): string | undefined {
  return Object.entries(product?.properties ?? {}).find(([key]) => name.test(key))?.[1];
}

export function contentsOf(order: Order, products: Products): Content[] {
  return linesToPack(order, products).map(({ line, title, quantity }) => {
    const product = products.get(line.product_id ?? 0);
    return {
      line,
      title,
      quantity,
      ounces: unitOunces(line, products),
      tariffCode: propertyOf(product, /^(hs|tariff)[ _-]?code$/i),
      origin: propertyOf(product, /^country[ _-]?of[ _-]?origin$/i),
    };
  });
}

export function totalOunces(contents: readonly Pick<Content, 'ounces' | 'quantity'>[]): number {
  return roundUpOunces(sumOf(contents, ({ ounces = 0, quantity }) => ounces * quantity));
}
