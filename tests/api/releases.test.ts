import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import Sqlite from 'better-sqlite3';
import { IDBKeyRange } from 'fake-indexeddb';
import { describe, expect } from 'vitest';
import { DeviceDb } from '../../src/offline/device-db.ts';
import { restore } from '../../src/server/backups/restore.ts';
import { keyMismatches } from '../../src/server/backups/verify.ts';
import { locateDatabase, openDatabase } from '../../src/server/db/database.ts';
import { migrate } from '../../src/server/db/migrate.ts';
import { browserWith } from '../releases/device-store.ts';
import { breaksBetween, interfaceOf } from '../releases/interface.ts';
import { readStored, releases, SECRET_KEY } from '../releases/stored.ts';
import { test } from '../support/api-test.ts';
import { nodeDevice } from '../support/node-device.ts';
import { phoneOf } from '../support/phone.ts';
import { POSTGRES_URL } from '../support/place.ts';
import { Seller } from '../support/seller.ts';

/** A restore ends sign-ins, drops what waited to be sent, and has the channels catch up. */
const CHANGED_BY_RESTORE = ['accounts', 'channels', 'sessions', 'jobs', 'shipping_quotes'];

/** Every stored value must still be there. A migration that moves some says here where they went. */
async function lostFrom(file, db, except = []) {
  const stored = new Sqlite(file);
  const tables = stored
    .prepare(
      "select name from sqlite_master where type = 'table' and name not like 'sqlite%' and name not like 'kysely%'",
    )
    .pluck()
    .all();
  const lost = [];
  for (const table of tables.filter((name) => !except.includes(name))) {
    const query = stored.prepare(`select * from ${table} order by id`);
    const columns = query.columns().map(({ name }) => name);
    const rows = await db.selectFrom(table).select(columns).orderBy('id').execute();
    const kept = new Set(rows.map((row) => JSON.stringify(row)));
    if (!query.all().every((row) => kept.has(JSON.stringify(row)))) lost.push(table);
  }
  stored.close();
  return lost;
}

describe.each(releases())('what version %s left behind', (release) => {
  const bytes = readStored(release, 'database.sqlite');
  const { at, credentials, tablet, phone } = readStored(release, 'devices.json');

  /** A stopped server whose clock stands at the release, so that nothing is old enough to be pruned. */
  async function stoppedServer(ownServer) {
    const server = await ownServer({
      secretKey: SECRET_KEY,
      operator: { allowPrivateStores: false },
    });
    await server.running.stop();
    server.clockOffsetMs = Date.parse(at) - Date.now();
    const { dataDir, databaseUrl } = server.place;
    const file = join(dataDir, 'released');
    writeFileSync(file, bytes);
    return { server, file, location: locateDatabase(dataDir, databaseUrl) };
  }

  async function expectWorking(server) {
    await server.restart();
    expect(await keyMismatches(server.db, server.services.vault)).toEqual([]);
    expect(await server.faults()).toEqual([]);
    return new Seller(server.url).logIn(credentials);
  }

  test('its backup restores whole', async ({ ownServer }) => {
    const { server, file, location } = await stoppedServer(ownServer);
    await restore({ file, dataDir: server.place.dataDir, location, force: true, now: at });

    const { db, close } = openDatabase(location);
    expect(await lostFrom(file, db, CHANGED_BY_RESTORE).finally(close)).toEqual([]);
    const seller = await expectWorking(server);
    expect(await seller.quantity(await seller.addProduct('NEWER', 3))).toBe(3);
  });

  test.skipIf(POSTGRES_URL)(
    "its database opens whole, and takes its devices' unsent changes",
    async ({ ownServer }) => {
      const { server, file, location } = await stoppedServer(ownServer);
      writeFileSync(location.file, bytes);
      const database = openDatabase(location);
      await migrate(database);
      expect(await lostFrom(file, database.db).finally(database.close)).toEqual([]);
      const seller = await expectWorking(server);

      const device = nodeDevice(seller);
      device.db = new DeviceDb(seller.owner, { indexedDB: await browserWith(tablet), IDBKeyRange });
      const rowsOf = ({ stores }, table) => stores.find(({ name }) => name === table).rows;
      for (const table of ['outbox', 'rejections', 'tallies', 'boxes']) {
        expect(rowsOf(tablet, table)).not.toEqual([]);
        expect(await device.db[table].toArray()).toMatchObject(rowsOf(tablet, table));
      }

      const logger = phoneOf(server, phone, await browserWith(phone.store));
      for (const each of [device, logger])
        expect(await each.drain()).toMatchObject({ waiting: false });
      const ids = [...rowsOf(tablet, 'outbox'), ...rowsOf(phone.store, 'outbox')].map(
        ({ id }) => id,
      );
      const receipts = server.db
        .selectFrom('receipts')
        .select('outcome')
        .where('mutation_id', 'in', ids);
      expect(await receipts.execute()).toEqual(ids.map(() => ({ outcome: 'applied' })));

      const fresh = nodeDevice(seller);
      await fresh.drain();
      expect(await device.products()).toEqual(await fresh.products());
    },
  );

  test.skipIf(POSTGRES_URL)(
    'its routes, fields, commands and flags are all still there',
    async ({ seller }) => {
      expect(
        breaksBetween(readStored(release, 'interface.json'), await interfaceOf(seller)),
      ).toEqual([]);
    },
  );
});

test.skipIf(POSTGRES_URL)(
  'a break of the interface is noticed, and an addition is none',
  async ({ seller }) => {
    const before = await interfaceOf(seller);
    const now = structuredClone(before);
    const { paths } = now.openapi;
    const { requestBody, responses } = paths['/api/products'].post;
    const request = requestBody.content['application/json'].schema;
    const { product } = responses[200].content['application/json'].schema.properties;

    paths['/api/new'] = paths['/api/health'];
    request.properties.colour = product.properties.colour = { type: 'string' };
    expect(breaksBetween(before, now)).toEqual([]);

    delete paths['/api/health'];
    request.required.push('colour');
    request.properties.title.maxLength = 5;
    request.properties.weightUnit.enum.pop();
    delete product.properties.listings.items.properties.locator;
    product.properties.quantity.type = 'string';
    delete now.mutations['stock.adjust'].properties.reason;
    now.commandLine = now.commandLine.filter((words) => words !== 'packhouse serve --port');
    expect(breaksBetween(before, now).toSorted()).toEqual([
      'GET /api/health is gone',
      'POST /api/products answer.product.listings[].locator is gone',
      'POST /api/products answer.product.quantity has another type',
      'POST /api/products request.body.colour is now required',
      'POST /api/products request.body.title has a tighter maxLength',
      'POST /api/products request.body.weightUnit no longer takes g',
      'packhouse serve --port is gone',
      'stock.adjust.reason is gone',
    ]);
  },
);
