export const CLAIM = 'CLAIM';

/**
 * A page that was loading while its service worker activated, or after a forced reload, is left
 * without one. Offline it could then open no further screen.
 */
export function askToBeClaimed(registration: ServiceWorkerRegistration | undefined): void {
  registration?.active?.postMessage(CLAIM);
}
