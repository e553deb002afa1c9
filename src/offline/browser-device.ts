import { browserStore } from './browser-store.ts';
import { DeviceDb, type Owner } from './device-db.ts';
import { productNewsChannel, type Device } from './device.ts';
import { Transport, type TransportOptions } from './transport.ts';

/** A transport for the page, a worker or the service worker. They share one CSRF token. */
export function browserTransport(onHeaders?: TransportOptions['onHeaders']): Transport {
  // Also kept in memory, so that calls still work when storage is full or switched off.
  let unstored: string | undefined;
  return new Transport({
    fetch: (path, init) => fetch(path, init),
    onHeaders,
    csrfToken: {
      get: async () => unstored ?? browserStore.get('csrfToken').catch(() => undefined),
      async set(token) {
        unstored = await browserStore.set('csrfToken', token).then(
          () => undefined,
          () => token,
        );
      },
    },
  });
}

export function browserDevice(owner: Owner): Device {
  const db = new DeviceDb(owner);
  return {
    owner,
    db,
    transport: browserTransport(),
    clock: () => new Date(),
    announce(news) {
      if (news.kind === 'arriving') return;
      const channel = productNewsChannel(db);
      channel.postMessage(news);
      channel.close();
    },
  };
}

/** Tells the server of a logout made offline. Until this gives true, no other call may use the cookie. */
export async function completeLogout(transport: Transport): Promise<boolean> {
  if (!(await browserStore.get('logoutPending'))) return true;
  const reply = await transport.call('GET', '/api/logout', { csrf: true });
  if (reply.kind !== 'ok') return false;
  await browserStore.delete('logoutPending');
  return true;
}

export const BACKGROUND_SYNC_TAG = 'packhouse-outbox';
