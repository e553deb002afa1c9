import { IDBFactory, IDBKeyRange } from 'fake-indexeddb';
import { Dexie } from 'dexie';
import { DeviceDb } from '../../src/offline/device-db.ts';
import { drain } from '../../src/offline/drain.ts';
import { readAllOrders } from '../../src/offline/mirror.ts';
import { enqueue } from '../../src/offline/outbox.ts';
import { readAllProducts } from '../../src/offline/product-store.ts';
import { Transport } from '../../src/offline/transport.ts';

Dexie.dependencies.IDBKeyRange = IDBKeyRange;

/** The app's own outbox and drain code outside a browser. `network` stands between it and the server. */
export function nodeDevice(client, network = (send) => send()) {
  const device = {
    owner: client.owner,
    db: new DeviceDb(client.owner, { indexedDB: new IDBFactory(), IDBKeyRange }),
    clock: () => new Date(),
    announce: () => undefined,
    network,
    transport: new Transport({
      // Without the transport's time limit, which a busy machine could reach.
      fetch: (path, init) =>
        device.network(() => client.fetch(path, { ...init, signal: undefined }), path, init),
      csrfToken: {
        get: async () => client.csrfToken,
        set: async (token) => void (client.csrfToken = token),
      },
    }),
    drain: () => drain(device),
    queue: async (name, args) =>
      (
        await enqueue(device.db, device.clock, 'Tester', [{ label: name, command: { name, args } }])
      )[0],
    orders: async () => (await readAllOrders(device.db)).reverse(),
    async products() {
      const all = [];
      for await (const products of readAllProducts(device.db)) all.push(...products);
      return all.sort((a, b) => a.id - b.id);
    },
  };
  return device;
}
