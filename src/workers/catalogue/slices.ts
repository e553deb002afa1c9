import { batchesOf } from '../../domain/collections.ts';
import type { Product } from '../../domain/wire/product.ts';

const PRODUCTS_BETWEEN_PAUSES = 500;

/** Lets whatever else waits for this thread have its turn. A timer would idle for 4 ms each time. */
export function giveWay(): Promise<void> {
  const { port1, port2 } = new MessageChannel();
  return new Promise((resume) => {
    port1.onmessage = () => {
      port1.close();
      resume();
    };
    port2.postMessage(null);
  });
}

/** For long work over many products: searches and pulls are answered between one slice and the next. */
export async function* inSlices(
  products: readonly Product[],
  signal?: AbortSignal,
): AsyncGenerator<Product[]> {
  for (const slice of batchesOf(products, PRODUCTS_BETWEEN_PAUSES)) {
    signal?.throwIfAborted();
    yield slice;
    await giveWay();
  }
}
