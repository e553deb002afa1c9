import { askToBeClaimed } from '../offline/claim.ts';
import { LOGGER_SYNC_TAG } from '../offline/time-logger/browser-logger.ts';

export const HOME = '/time-logger';

export function registerServiceWorker(): void {
  if (!('serviceWorker' in navigator) || import.meta.env.DEV) return;
  navigator.serviceWorker
    .register(`${HOME}/time-logger-worker.js`, { scope: HOME })
    .then(askToBeClaimed)
    .catch(console.warn);
}

/** Asks the browser to send the outbox when there is a network, even if the app is closed by then. */
export function requestBackgroundSync(): void {
  if (!('serviceWorker' in navigator)) return;
  // Not `ready`, which may have settled on the main app's worker before ours was registered.
  navigator.serviceWorker
    .getRegistration(HOME)
    .then((registration) => registration?.sync?.register(LOGGER_SYNC_TAG))
    // Where the browser refuses, the page's own retries remain.
    .catch(() => undefined);
}
