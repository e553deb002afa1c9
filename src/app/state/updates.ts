import { proxy } from 'valtio';
import { Workbox } from 'workbox-window';
import { HOUR_MS } from '../../domain/time.ts';

export const updates = proxy({ available: false });

const workbox =
  'serviceWorker' in navigator && import.meta.env.PROD
    ? new Workbox('/service-worker.js')
    : undefined;

export function registerServiceWorker(): void {
  if (!workbox) return;
  workbox.addEventListener('waiting', () => (updates.available = true));
  workbox.register().then(() => setInterval(checkForUpdate, HOUR_MS), console.warn);
}

export function checkForUpdate(): void {
  // Offline there is nothing to check.
  workbox?.update().catch(() => undefined);
}

/** The only thing that ever reloads the page. */
export async function applyUpdate(): Promise<void> {
  const waiting = workbox && (await navigator.serviceWorker.getRegistration())?.waiting;
  if (!waiting) return location.reload();
  navigator.serviceWorker.addEventListener('controllerchange', () => location.reload());
  waiting.postMessage({ type: 'SKIP_WAITING' });
}
