import { IDBFactory, IDBKeyRange } from 'fake-indexeddb';
import { enqueue } from '../../src/offline/outbox.ts';
import { LoggerDb } from '../../src/offline/time-logger/logger-db.ts';
import { drainLogger } from '../../src/offline/time-logger/sync.ts';
import { Transport } from '../../src/offline/transport.ts';
import { Client } from './client.ts';

export function bearer(server, token) {
  const client = new Client(server.url);
  const { fetch } = client;
  client.fetch = (path, init) =>
    fetch(path, { ...init, headers: { ...init.headers, authorization: `Bearer ${token}` } });
  return client;
}

export async function pair(server, user) {
  const { token, tokenStr } = await user.post('/api/access-tokens', {
    name: 'Phone',
    scope: 'time-logger',
  });
  const api = bearer(server, tokenStr);
  return { ...(await api.post('/api-token/pairing')).pairing, id: token.id, tokenStr, api };
}

/** The app's own outbox and drain outside a browser. `network` stands between it and the server. */
export function phoneOf(server, { owner, tokenStr }, indexedDB = new IDBFactory()) {
  const phone = {
    owner,
    db: new LoggerDb(owner, { indexedDB, IDBKeyRange }),
    clock: () => new Date(),
    network: (send) => send(),
    use(bearerToken) {
      const send = (path, init) => phone.network(() => new Client(server.url).fetch(path, init));
      phone.transport = new Transport({ bearerToken, fetch: send });
    },
    queue: (name, args) =>
      enqueue(phone.db, phone.clock, 'Tester', [{ label: name, command: { name, args } }]),
    drain: () => drainLogger(phone),
    logs: () => phone.db.timeLogs.toArray(),
  };
  phone.use(tokenStr);
  return phone;
}
