import { createHandlerBoundToURL, precacheAndRoute } from 'workbox-precaching';
import { NavigationRoute, registerRoute } from 'workbox-routing';
import { LOGGER_SYNC_TAG, pushForEveryone } from '../offline/time-logger/browser-logger.ts';
import { claimPages } from './claim.ts';

declare const self: ServiceWorkerGlobalScope;

// A new version takes over once the app has been closed, so no open page ever loses its files.
precacheAndRoute(self.__WB_MANIFEST);
registerRoute(new NavigationRoute(createHandlerBoundToURL('index.html')));
claimPages();

/** Throwing is how the browser is asked to try again later. */
async function syncInBackground(): Promise<void> {
  if (!(await pushForEveryone())) throw new Error('Changes are still waiting.');
}

self.addEventListener('sync', (event) => {
  if (event.tag === LOGGER_SYNC_TAG) event.waitUntil(syncInBackground());
});
