import { createHandlerBoundToURL, precacheAndRoute } from 'workbox-precaching';
import { NavigationRoute, registerRoute } from 'workbox-routing';
import { BACKGROUND_SYNC_TAG } from '../offline/browser-device.ts';
import { syncInBackground } from './background-sync.ts';
import { claimPages } from './claim.ts';
import { earlierAssetOrNetwork, isAsset, keepEarlierAssets } from './earlier-assets.ts';

declare const self: ServiceWorkerGlobalScope;

declare global {
  interface ServiceWorkerGlobalScopeEventMap {
    sync: ExtendableEvent & { tag: string };
  }
}

// Nothing under /api/ has a route here, so it is never cached.
precacheAndRoute(self.__WB_MANIFEST);
registerRoute(
  new NavigationRoute(createHandlerBoundToURL('/index.html'), {
    denylist: [/^\/api(-token)?\//, /^\/ttl-tokens\//, /^\/time-logger/],
  }),
);
registerRoute(
  ({ url }) => isAsset(url),
  ({ request }) => earlierAssetOrNetwork(request),
);
claimPages();

self.addEventListener('install', (event) => {
  if (self.registration.active) event.waitUntil(keepEarlierAssets());
});

// A new version waits until somebody presses the update button.
self.addEventListener('message', (event) => {
  if ((event.data as { type?: string } | null)?.type === 'SKIP_WAITING') void self.skipWaiting();
});

self.addEventListener('sync', (event) => {
  if (event.tag === BACKGROUND_SYNC_TAG) event.waitUntil(syncInBackground());
});
