import { gate } from './eventually.ts';

/**
 * Holds up a storefront's next call to `target`, such as `POST /listings/batch`, before it has any
 * effect. `release` lets it go on. `calls` has the bodies of it and of all later ones.
 */
export function holdNext(storefront, target) {
  const [arrival, hold] = [gate(), gate()];
  const calls = [];
  const earlier = storefront.onCall;
  storefront.onCall = async (called, body) => {
    await earlier(called, body);
    if (!called.startsWith(target) || calls.push(body) > 1) return;
    arrival.open();
    await hold.opened;
  };
  return { calls, arrived: arrival.opened, release: hold.open };
}
