import { cacheNames } from 'workbox-core';

const CACHE = 'packhouse-earlier-assets';
/** A few versions' worth. */
const MAX_FILES = 200;

export const isAsset = (url: URL): boolean => url.pathname.startsWith('/assets/');

/**
 * When one tab accepts an update, the others still run the old code and may yet ask for its lazy
 * files, which the server no longer has. So they are put aside before the precache drops them.
 */
export async function keepEarlierAssets(): Promise<void> {
  const [precache, kept] = await Promise.all([
    caches.open(cacheNames.precache),
    caches.open(CACHE),
  ]);
  for (const request of await precache.keys()) {
    const response = isAsset(new URL(request.url)) && (await precache.match(request));
    if (response) await kept.put(request, response);
  }
  for (const oldest of (await kept.keys()).slice(0, -MAX_FILES)) await kept.delete(oldest);
}

export async function earlierAssetOrNetwork(request: Request): Promise<Response> {
  return (
    (await caches.match(request, { cacheName: CACHE, ignoreSearch: true, ignoreVary: true })) ??
    fetch(request)
  );
}
