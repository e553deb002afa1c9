import {
  copyFileSync,
  existsSync,
  readdirSync,
  readFileSync,
  symlinkSync,
  writeFileSync,
} from 'node:fs';
import { join } from 'node:path';
import { sql } from 'kysely';
import { describe, expect, onTestFinished } from 'vitest';
import { DAY_MS } from '../../src/domain/time.ts';
import { backUpDaily } from '../../src/server/backups/automatic.ts';
import { backUp } from '../../src/server/backups/backup.ts';
import { restore, withBackup } from '../../src/server/backups/restore.ts';
import { stockMismatches } from '../../src/server/backups/verify.ts';
import { prepareTarget } from '../../src/server/cli/backup-target.ts';
import { locateDatabase, openDatabase } from '../../src/server/db/database.ts';
import { lockFolder } from '../../src/server/db/folder-lock.ts';
import { appliedMigrations, migrate } from '../../src/server/db/migrate.ts';
import { sell, shown, test } from '../support/api-test.ts';
import { createAccountByCli, packhouse } from '../support/cli.ts';
import { gate } from '../support/eventually.ts';
import { logoForm } from '../support/images.ts';
import { nodeDevice } from '../support/node-device.ts';
import { emptyPlace, POSTGRES_URL } from '../support/place.ts';

async function newPlace(changes = {}) {
  const place = await emptyPlace();
  onTestFinished(() => place.remove());
  return { ...place, ...changes };
}

const locationOf = ({ dataDir, databaseUrl }) => locateDatabase(dataDir, databaseUrl);
const backupsIn = ({ dataDir }) => readdirSync(join(dataDir, 'backups')).sort();

function restoreInto(place, file, force = false) {
  const now = new Date().toISOString();
  return restore({ file, dataDir: place.dataDir, location: locationOf(place), force, now });
}

async function backupOf(server) {
  const file = join(server.place.dataDir, 'backup');
  await backUp(server.services.database, file);
  return file;
}

test('after a restore no channel is sent stock until all have been asked for their orders, and devices start again', async ({
  ownServer,
}) => {
  const server = await ownServer();
  const seller = await server.seller();
  const mug = await seller.addProduct('MUG', 10);
  const [quick, slow] = [await server.storefront([mug]), await server.storefront([mug])];
  const channel = await seller.connect(quick);
  await seller.connect(slow);
  const file = join(server.place.dataDir, 'backup');
  expect(await packhouse(server.place, ['backup', file])).toMatchObject({ status: 0, stderr: '' });

  sell(quick, mug, 1);
  sell(slow, mug, 4);
  await expect.poll(() => [quick, slow].map((store) => shown(store, mug).quantity)).toEqual([5, 5]);
  await seller.addProduct('LATER');
  const device = nodeDevice(seller);
  await device.drain();
  await device.queue('stock.adjust', { productId: mug.id, delta: 2 });

  await expect(restoreInto(server.place, file, true)).rejects.toThrow(/Stop it(s servers)? first/);
  await server.running.stop();
  await expect(restoreInto(server.place, file)).rejects.toThrow('Add --force');
  const { stdout } = await packhouse(server.place, ['restore', file, '--force']);
  expect(stdout).toContain(backupsIn(server.place)[0]);

  const [answering, sent] = [gate(), []];
  slow.intercept = () => answering.opened;
  quick.onCall = (target, body) =>
    void (target.includes('batch') && sent.push(body.updates[0].quantity));
  await server.restart();
  expect((await seller.send('GET', '/api/auth')).status).toBe(401);
  await seller.logIn(seller.credentials);
  await expect.poll(async () => (await seller.channel(channel)).listings.queued).toBe(1);
  answering.open();
  await expect.poll(() => sent.at(-1)).toBe(5);
  expect([Math.max(...sent), await seller.quantity(mug)]).toEqual([5, 5]);

  while ((await device.drain()).waiting);
  expect(await device.db.rejections.toArray()).toMatchObject([{ code: 'restored' }]);
  expect(await device.products()).toMatchObject([{ sku: 'MUG', quantity: 5 }]);
  expect(await server.faults()).toEqual([]);
});

test('a backup made during sales is of one moment, and moves to the other kind of database with its files and jobs', async ({
  ownServer,
}) => {
  const server = await ownServer();
  const seller = await server.seller();
  await seller.importFile(
    ['SKU,Title,Quantity', ...Array.from({ length: 600 }, (_, n) => `P${n},Café ${n},9`)].join(
      '\n',
    ),
  );
  await seller.post('/api/configurations/batch', logoForm());
  const later = {
    job: { name: 'channel.poll', channelId: 9, accountId: 1 },
    key: 'later',
    runAt: '2999-01-01T00:00:00.000Z',
  };
  await server.services.jobs.add(server.db, later);
  const logos = await server.db.selectFrom('logos').selectAll().execute();

  let selling = true;
  const sales = (async () => {
    while (selling) await seller.addOrder({ id: 1 });
  })();
  await expect.poll(async () => (await seller.orders()).length).toBeGreaterThan(1);
  const file = await backupOf(server).finally(() => (selling = false));
  await sales;

  // Through SQLite, and back into the kind that the tests run on.
  const sqlite = await newPlace({ databaseUrl: undefined });
  await restoreInto(sqlite, file);
  await server.running.stop();
  await restoreInto(server.place, locationOf(sqlite).file, true);
  await server.restart();

  await seller.logIn(seller.credentials);
  expect(await seller.product({ id: 600 })).toMatchObject({ title: 'Café 599', quantity: 9 });
  expect(await server.db.selectFrom('logos').selectAll().execute()).toEqual(logos);
  expect((await seller.addProduct('NEW')).id).toBe(601);
  expect(await server.faults()).toEqual([]);
  const keys = await withBackup(await backupOf(server), file, ({ db }) =>
    db.selectFrom('jobs').select('key').execute(),
  );
  expect(keys).toContainEqual({ key: 'later' });
});

test.runIf(POSTGRES_URL)(
  'a move to PostgreSQL warns of the SQLite file that stays behind',
  async () => {
    const place = await newPlace();
    const left = openDatabase(locateDatabase(place.dataDir, undefined));
    await migrate(left).finally(left.close);
    const { stdout } = await packhouse(place, ['restore', left.location.file]);
    expect(stdout).toContain(`Move ${left.location.file} away`);
  },
);

test("a dead server's latest commits are restored from its file, and kept when that is replaced as damaged", async () => {
  const [live, dead, fresh] = await Promise.all(
    [1, 2, 3].map(() => newPlace({ databaseUrl: undefined })),
  );
  const [database, { file }] = [openDatabase(locationOf(live)), locationOf(dead)];
  onTestFinished(database.close);
  async function dieAfter(statement) {
    await statement.execute(database.db);
    for (const ending of ['', '-wal']) copyFileSync(locationOf(live).file + ending, file + ending);
  }
  async function keysIn(path) {
    const { db, close } = openDatabase({ kind: 'sqlite', file: path });
    return db.selectFrom('attempts').select('key_hash').execute().finally(close);
  }
  await migrate(database);
  await sql`pragma wal_checkpoint(truncate)`.execute(database.db);

  await dieAfter(sql`insert into attempts (key_hash, at) values ('latest', '')`);
  await restoreInto(fresh, file);
  expect(await keysIn(locationOf(fresh).file)).toEqual([{ key_hash: 'latest' }]);

  await sql`pragma foreign_keys = off`.execute(database.db);
  await dieAfter(sql`insert into recovery_codes (user_id, code_hash) values (9, '')`);
  const kept = await restoreInto(dead, locationOf(fresh).file, true);
  expect([kept, await keysIn(kept)]).toEqual([`${file}.damaged`, [{ key_hash: 'latest' }]]);
});

describe('what is refused changes nothing', () => {
  test('a file that is damaged, no backup, or from a newer version', async ({ ownServer }) => {
    const server = await ownServer();
    await (await server.seller()).addProduct('MUG', 3);
    const file = await backupOf(server);
    await server.running.stop();
    const variant = (name, content) => (
      writeFileSync(`${file}.${name}`, content),
      `${file}.${name}`
    );
    const whole = readFileSync(file);
    const newer = openDatabase({ kind: 'sqlite', file: variant('newer', whole) });
    await sql`insert into kysely_migration values ('9999-future', '2999')`.execute(newer.db);
    await newer.close();

    for (const [path, message] of [
      [variant('cut', whole.subarray(0, whole.length / 2)), 'is damaged'],
      [variant('text', 'SKU,Title\n'.repeat(100)), 'is no backup'],
      [variant('empty', ''), 'is no backup'],
      [`${file}.newer`, 'from a newer version'],
      [`${file}.missing`, 'There is no file'],
      [server.place.dataDir, 'is a folder'],
    ])
      await expect(restoreInto(server.place, path, true)).rejects.toThrow(message);
    await server.restart();
    expect(await server.db.selectFrom('products').select('sku').execute()).toEqual([
      { sku: 'MUG' },
    ]);
    expect(readdirSync(server.place.dataDir).filter((name) => name.includes('partial'))).toEqual(
      [],
    );
  });

  test("a newer version's database, an unwritable folder, and a second server on SQLite", async ({
    ownServer,
  }) => {
    const server = await ownServer();
    if (!POSTGRES_URL)
      await expect(ownServer(server.place)).rejects.toThrow('A server is running on');
    const dataDir = join(server.place.dataDir, 'secret.key', 'data');
    await expect(ownServer({ dataDir })).rejects.toThrow('cannot be written to');
    await sql`insert into kysely_migration values ('9999-future', '2999')`.execute(server.db);
    await expect(server.restart()).rejects.toThrow('from a newer version');
  });

  test("a backup to a folder, or over the server's own files by any path", async () => {
    const { dataDir } = await newPlace({ databaseUrl: undefined });
    const inData = (...names) => join(dataDir, ...names);
    writeFileSync(inData('old'), '');
    symlinkSync(dataDir, inData('link'));

    for (const [file, message] of [
      [dataDir, 'is a folder'],
      [inData('new/'), 'is a folder'],
      [inData('old', 'shop.sqlite'), 'cannot be written to'],
      [inData('secret.key'), "the server's own files"],
      [inData('link', 'packhouse.sqlite'), "the server's own files"],
    ])
      expect(() => prepareTarget(file, dataDir, true)).toThrow(message);
    expect(() => prepareTarget(inData('old'), dataDir, false)).toThrow('Add --force');
    prepareTarget(inData('old'), dataDir, true);
    expect(readdirSync(dataDir).sort()).toEqual(['link', 'old']);
  });

  test.skipIf(POSTGRES_URL)(
    'a command that would upgrade the database under a server',
    async () => {
      const place = await newPlace();
      const earlier = openDatabase(locationOf(place));
      onTestFinished(earlier.close);
      await migrate(earlier, '0009-imports');
      onTestFinished(lockFolder(place.dataDir));

      const { stderr } = await createAccountByCli(place);
      expect(stderr).toContain('has to upgrade the database. A server is running on');
      expect((await appliedMigrations(earlier)).at(-1)).toBe('0009-imports');
    },
  );

  test.skipIf(POSTGRES_URL)('a start on a damaged database, which says what to do', async () => {
    const place = await newPlace();
    writeFileSync(locationOf(place).file, 'junk'.repeat(100));
    const { stderr } = await packhouse(place, ['serve', '--port', '0']);
    expect(stderr).toMatch(
      /^packhouse: The database is damaged .* "packhouse restore FILE --force"\.\n$/,
    );
  });
});

test('an earlier database is backed up before it is upgraded, and that backup can be restored', async ({
  ownServer,
}) => {
  const place = await newPlace();
  const earlier = openDatabase(locationOf(place));
  await migrate(earlier, '0009-imports');
  await earlier.close();
  await (await ownServer(place)).running.stop();

  const [name] = backupsIn(place);
  const file = join(place.dataDir, 'backups', name);
  copyFileSync(file, `${file}.copy`);
  const kept = openDatabase({ kind: 'sqlite', file: `${file}.copy` });
  expect([name, (await appliedMigrations(kept)).at(-1)]).toEqual([
    expect.stringMatching(/^before-upgrade-/),
    '0009-imports',
  ]);
  await kept.close();
  await expect(restoreInto(place, file)).resolves.toBeUndefined();
});

test('a backup is made each day once there is an account, and the oldest go', async ({
  ownServer,
}) => {
  const server = await ownServer();
  const services = { ...server.services, operator: { keepBackups: 2 } };
  await backUpDaily(services);
  expect(existsSync(join(server.place.dataDir, 'backups'))).toBe(false);

  await server.seller();
  for (const day of [1, 2, 2, 3])
    await backUpDaily({ ...services, clock: () => new Date(Date.UTC(2030, 0) + day * DAY_MS) });
  expect(backupsIn(server.place)).toEqual(['daily-2030-01-03.sqlite', 'daily-2030-01-04.sqlite']);
});

test('verify passes a sound backup, and names wrong stock and a wrong key', async ({
  ownServer,
}) => {
  const server = await ownServer();
  const seller = await server.seller();
  await seller.connect(await server.storefront([await seller.addProduct('MUG', 3)]));
  await server.db
    .updateTable('accounts')
    .set({ sealed_mail: server.services.vault.seal('{}') })
    .execute();
  const file = await backupOf(server);
  expect(await stockMismatches(server.db)).toEqual([]);
  await server.db.updateTable('products').set({ on_hand: 4, quantity: 4 }).execute();

  const [ofBackup, ofLive] = await Promise.all([
    packhouse(server.place, ['verify', file]),
    packhouse(server.place, ['verify'], { PACKHOUSE_SECRET_KEY: 'another'.repeat(5) }),
  ]);
  expect([ofBackup.status, ofLive.status]).toEqual([0, 1]);
  expect(ofLive.stderr).toMatch(
    /MUG has 4 on hand, but its ledger gives 3\.\n.*credentials of Web store.*\n.*a mail server's settings/,
  );

  const restored = await packhouse(await newPlace(), ['restore', await backupOf(server)]);
  expect(restored.stdout).toContain('MUG has 4 on hand, but its ledger gives 3.');
});
