import { once } from 'node:events';
import { writeFileSync } from 'node:fs';
import { createServer } from 'node:net';
import { join } from 'node:path';
import { Command } from 'commander';
import { afterEach, describe, expect, onTestFinished, test, vi } from 'vitest';
import { explainListenFault } from '../../src/server/cli/listen-faults.ts';
import { checkSettings } from '../../src/server/cli/options.ts';
import { serveFlags, serverOptions } from '../../src/server/cli/serve-settings.ts';
import { openVault } from '../../src/server/secrets.ts';
import { packhouse, serveByCli } from '../support/cli.ts';
import { emptyPlace, POSTGRES_URL } from '../support/place.ts';

afterEach(() => vi.unstubAllEnvs());

/** What `packhouse serve` would start with. */
async function settings(flags, variables = {}) {
  vi.unstubAllEnvs();
  for (const [name, value] of Object.entries({ DATABASE_URL: '', PORT: '', ...variables }))
    vi.stubEnv(name, value);
  let options;
  const serve = new Command('serve').action((given) => void (options = serverOptions(given)));
  serve.exitOverride().configureOutput({ writeErr: () => undefined });
  for (const flag of serveFlags()) serve.addOption(flag);
  await checkSettings(new Command().addCommand(serve)).parseAsync(
    ['serve', ...flags.split(' ').filter(Boolean)],
    { from: 'user' },
  );
  return options;
}

async function ownPlace() {
  const place = await emptyPlace();
  onTestFinished(place.remove);
  return place;
}

describe.skipIf(POSTGRES_URL)('settings', () => {
  test('a switch is off when its variable says so, and a flag beats its variable', async () => {
    const read = async (value, flags = '') =>
      (await settings(flags, { PACKHOUSE_OPEN_SIGN_UP: value })).operator.openSignUp;
    for (const value of ['false', '0', 'No', 'off', ''])
      expect(await read(value), value).toBeFalsy();
    for (const value of ['true', '1', 'YES', 'on']) expect(await read(value), value).toBe(true);
    expect(await read('false', '--open-sign-up')).toBe(true);
  });

  test('an empty variable is unset, and only --lan or --host leaves loopback', async () => {
    const empty = { PACKHOUSE_HOST: '', PACKHOUSE_DATA: '', PACKHOUSE_TLS_CERT: '' };
    expect(await settings('', { ...empty, PACKHOUSE_LAN: 'false' })).toMatchObject({
      host: '127.0.0.1',
      port: 8080,
      dataDir: join(process.cwd(), 'data'),
      https: undefined,
    });
    expect(await settings('--lan --lan-names Shop.lan,10.0.0.2')).toMatchObject({
      host: '0.0.0.0',
      https: { kind: 'lan', names: ['shop.lan', '10.0.0.2'] },
    });
  });

  const MAIL = { PACKHOUSE_SMTP_URL: 'smtp://mail.test', PACKHOUSE_MAIL_FROM: 'shop' };
  test.for([
    ['', { PACKHOUSE_TRUST_PROXY: 'maybe' }, 'PACKHOUSE_TRUST_PROXY must be true or false'],
    ['', { PACKHOUSE_LOG_LEVEL: 'loud' }, 'PACKHOUSE_LOG_LEVEL must be one of trace, debug'],
    ['', { PACKHOUSE_SECRET_KEY: 'changeme' }, 'at least 32 characters'],
    ['', { DATABASE_URL: 'data/shop.sqlite' }, 'DATABASE_URL must look like postgres://'],
    ['', { DATABASE_URL: 'postgres://me:pass#word@db.test/shop' }, 'percent-encoded'],
    ['', { DATABASE_URL: 'postgres://me:pass/word@db.test/shop' }, 'percent-encoded'],
    ['', { PORT: '70000' }, "from env 'PORT' is invalid"],
    ['', { PACKHOUSE_SMTP_URL: 'mail.test:25' }, 'PACKHOUSE_SMTP_URL must look like'],
    ['', MAIL, 'also needs PACKHOUSE_MAIL_FROM and --public-url'],
    ['--public-url https://shop.test', MAIL, 'PACKHOUSE_MAIL_FROM must be an e-mail address'],
    ['--public-url https://shop.test/stock', {}, 'with no path'],
    ['--host http://localhost', {}, 'without http:// or a port'],
    ['--host 192.168.1', {}, 'Give an address such as 0.0.0.0'],
    ['--keep-backups many', {}, 'Give a whole number'],
    ['--tls-cert cert.pem', {}, 'Give both --tls-cert and --tls-key'],
    ['--lan --tls-cert cert.pem --tls-key key.pem', {}, '--lan makes its own certificate'],
    ['--lan-names shop.lan', {}, '--lan-names needs --lan'],
    ['--lan --lan-names shop.example.com', {}, 'Give private addresses'],
  ])('%s %j is refused', async ([flags, variables, message]) => {
    await expect(settings(flags, variables)).rejects.toThrow(message);
  });

  test('a PostgreSQL that does not answer is named, and its password is not', async () => {
    const rude = createServer((socket) => socket.resume().end()).listen(0, '127.0.0.1');
    await once(rude, 'listening');
    onTestFinished(() => void rude.close());
    const address = `127.0.0.1:${rude.address().port}`;
    await expect(
      settings('', { DATABASE_URL: `postgres://me:hush@${address}/shop` }),
    ).rejects.toThrow(
      `Could not connect to PostgreSQL at ${address}: Connection terminated unexpectedly. Check DATABASE_URL.`,
    );
  });

  test('an empty secret.key is refused rather than used', async () => {
    const { dataDir } = await ownPlace();
    writeFileSync(join(dataDir, 'secret.key'), '\n');
    expect(() => openVault(dataDir, undefined)).toThrow('secret.key is empty');
  });

  test.for([
    [{ syscall: 'listen', code: 'EACCES' }, 'This user may not listen on port 80.'],
    [{ syscall: 'listen', code: 'EADDRNOTAVAIL' }, 'shop is not an address of this machine.'],
    [{ syscall: 'getaddrinfo', hostname: 'shop' }, 'shop is not an address of this machine.'],
    [{ syscall: 'open', code: 'EACCES', message: 'Not about listening' }, 'Not about listening'],
  ])('the fault %j is explained', ([fault, message]) => {
    expect(explainListenFault(fault, 'shop', 80).message).toContain(message);
  });

  test('a busy port, a second server and an unwritable folder each end in one line', async () => {
    const [place, other] = [await ownPlace(), await ownPlace()];
    const server = await serveByCli(place, ['--lan', '--host', '127.0.0.1']);
    const { port } = new URL(server.url);
    const unwritable = join(place.dataDir, 'secret.key', 'data');
    const results = await Promise.all([
      packhouse(other, ['serve', '--port', port]),
      packhouse(place, ['serve', '--port', '0']),
      packhouse({ dataDir: unwritable }, ['serve', '--port', '0']),
    ]).finally(() => server.stop());

    expect(results).toEqual(
      [
        `Port ${port} is already in use. Choose another with --port.`,
        `A server is running on ${place.dataDir}. Stop it first.`,
        `The data folder ${unwritable} cannot be written to. Mend its permissions, or choose another with --data.`,
      ].map((line) => ({ status: 1, stdout: '', stderr: `packhouse: ${line}\n` })),
    );
    expect(server.output.stdout).toMatch(
      /open http:\S+\/devices on it.\nThe fingerprint of "Packhouse/,
    );
  });
});

test.runIf(POSTGRES_URL)('a database that PostgreSQL does not have is named', async () => {
  const DATABASE_URL = Object.assign(new URL(POSTGRES_URL), { pathname: 'no_such_shop' }).href;
  await expect(settings('', { DATABASE_URL })).rejects.toThrow('"no_such_shop" does not exist');
});
