import { proxy } from 'valtio';
import { Workbox } from 'workbox-window';
import { HOUR_MS } from '../../domain/time.ts';
import { askToBeClaimed } from '../../offline/claim.ts';

/** Set when the server has another version than this page, or a new service worker waits. */
export const updates = proxy<{ version?: string }>({});

const workbox =
  'serviceWorker' in navigator && import.meta.env.PROD
    ? new Workbox('/service-worker.js')
    : undefined;

export function registerServiceWorker(): void {
  if (!workbox) return;
  workbox.addEventListener('waiting', () => (updates.version ??= APP_VERSION));
  workbox.register().then((registration) => {
    askToBeClaimed(registration);
    setInterval(checkForUpdate, HOUR_MS);
  }, console.warn);
}

function checkForUpdate(): void {
  // Offline there is nothing to check.
  workbox?.update().catch(() => undefined);
}

export function noteServerVersion(version: string): void {
  if (version === APP_VERSION || version === updates.version || import.meta.env.DEV) return;
  updates.version = version;
  checkForUpdate();
}

/** Reloading before the new version has been stored would only bring the old one back. */
async function downloadedWorker(): Promise<ServiceWorker | null | undefined> {
  const registration = workbox && (await navigator.serviceWorker.getRegistration());
  if (!registration?.waiting) await registration?.update().catch(() => undefined);
  const installing = registration?.installing;
  if (installing)
    await new Promise((resolve) => installing.addEventListener('statechange', resolve));
  return registration?.waiting;
}

/** The only thing that ever reloads the page. */
export async function applyUpdate(): Promise<void> {
  const waiting = await downloadedWorker();
  if (!waiting) {
    location.reload();
    return;
  }
  navigator.serviceWorker.addEventListener('controllerchange', () => location.reload());
  waiting.postMessage({ type: 'SKIP_WAITING' });
}
