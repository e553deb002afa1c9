import { clientsClaim } from 'workbox-core';
import { CLAIM } from '../offline/claim.ts';

declare const self: ServiceWorkerGlobalScope;

/** Takes over the open pages at activation, and later any that asks. */
export function claimPages(): void {
  clientsClaim();
  self.addEventListener('message', (event) => {
    if (event.data === CLAIM) event.waitUntil(self.clients.claim());
  });
}
