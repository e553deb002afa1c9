import { execFile, execFileSync } from 'node:child_process';
import { once } from 'node:events';
import { chownSync, existsSync, mkdtempSync, readdirSync, rmSync } from 'node:fs';
import { createServer } from 'node:net';
import { tmpdir } from 'node:os';
import { delimiter, join } from 'node:path';
import { promisify } from 'node:util';

const DEBIAN_ROOT = '/usr/lib/postgresql';
const SETTINGS = [
  'listen_addresses=127.0.0.1',
  'fsync=off',
  'full_page_writes=off',
  'jit=off',
  'max_connections=200',
];

/** The folder of PostgreSQL's programs, if it is installed. */
export function findPostgres() {
  const versions = existsSync(DEBIAN_ROOT) ? readdirSync(DEBIAN_ROOT).sort((a, b) => b - a) : [];
  const folders = [
    ...versions.map((version) => join(DEBIAN_ROOT, version, 'bin')),
    ...process.env.PATH.split(delimiter),
  ];
  return folders.find((folder) => existsSync(join(folder, 'initdb')));
}

async function freePort() {
  const server = createServer().listen(0, '127.0.0.1');
  await once(server, 'listening');
  const { port } = server.address();
  await once(server.close(), 'close');
  return port;
}

/** PostgreSQL refuses to run as root. */
function unprivilegedUser() {
  if (process.getuid?.() !== 0) return undefined;
  const id = (flag) => Number(execFileSync('id', [flag, 'nobody']));
  return { uid: id('-u'), gid: id('-g') };
}

/** Starts an empty PostgreSQL on loopback, with any further settings as `name=value`. */
export async function throwawayPostgres(...settings) {
  const binaries = findPostgres();
  const folder = mkdtempSync(join(tmpdir(), 'packhouse-postgres-'));
  const user = unprivilegedUser();
  if (user) chownSync(folder, user.uid, user.gid);
  const pg = (tool, ...args) =>
    promisify(execFile)(join(binaries, tool), ['-D', join(folder, 'data'), ...args], {
      ...user,
      cwd: folder,
    });

  const port = await freePort();
  const options = [`-p ${port} -k ${folder}`, ...SETTINGS, ...settings].join(' -c ');
  let running = false;
  const postgres = {
    url: `postgres://postgres@127.0.0.1:${port}/postgres`,
    async start() {
      await pg('pg_ctl', 'start', '--wait', '--log', join(folder, 'log'), '-o', options);
      running = true;
    },
    /** `fast` is an orderly stop, and `immediate` is a crash. */
    async stop(mode) {
      await pg('pg_ctl', 'stop', '--wait', `--mode=${mode}`);
      running = false;
    },
    async remove() {
      if (running) await postgres.stop('immediate');
      rmSync(folder, { recursive: true, force: true });
    },
  };

  await pg(
    'initdb',
    '--username=postgres',
    '--auth=trust',
    '--encoding=UTF8',
    '--locale=C',
    '--no-sync',
  );
  await postgres.start();
  return postgres;
}
