// Runs a command with TEST_POSTGRES_URL set. Unless it is set already, a throwaway PostgreSQL is
// started for the command and stopped afterwards.
import { execFileSync, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { chownSync, existsSync, mkdtempSync, readdirSync, rmSync } from 'node:fs';
import { createServer } from 'node:net';
import { tmpdir } from 'node:os';
import { delimiter, join } from 'node:path';

const DEBIAN_ROOT = '/usr/lib/postgresql';

function findBinaries() {
  const versions = existsSync(DEBIAN_ROOT) ? readdirSync(DEBIAN_ROOT).sort((a, b) => b - a) : [];
  const folders = [
    ...versions.map((version) => join(DEBIAN_ROOT, version, 'bin')),
    ...process.env.PATH.split(delimiter),
  ];
  const found = folders.find((folder) => existsSync(join(folder, 'initdb')));
  if (found) return found;
  console.error(
    'PostgreSQL was not found. Install it, or set TEST_POSTGRES_URL to a server where tests may create databases.',
  );
  process.exit(1);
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

function runCommand(url) {
  const env = { ...process.env, TEST_POSTGRES_URL: url };
  process.exitCode =
    spawnSync(process.argv[2], process.argv.slice(3), { env, stdio: 'inherit' }).status ?? 1;
}

async function runWithOwnServer() {
  const binaries = findBinaries();
  const folder = mkdtempSync(join(tmpdir(), 'packhouse-postgres-'));
  const user = unprivilegedUser();
  if (user) chownSync(folder, user.uid, user.gid);
  const pg = (tool, ...args) =>
    execFileSync(join(binaries, tool), ['-D', join(folder, 'data'), ...args], {
      ...user,
      cwd: folder,
    });

  const port = await freePort();
  const settings = `-p ${port} -k ${folder} -c listen_addresses=127.0.0.1 -c fsync=off -c synchronous_commit=off -c full_page_writes=off -c jit=off -c max_connections=200`;
  pg('initdb', '--username=postgres', '--auth=trust', '--encoding=UTF8', '--locale=C', '--no-sync');
  pg('pg_ctl', 'start', '--wait', '--log', join(folder, 'log'), '-o', settings);
  // Ctrl+C ends the command; this process stays to stop the server.
  process.on('SIGINT', () => undefined);
  try {
    runCommand(`postgres://postgres@127.0.0.1:${port}/postgres`);
  } finally {
    pg('pg_ctl', 'stop', '--wait', '--mode=immediate');
    rmSync(folder, { recursive: true, force: true });
  }
}

if (process.env.TEST_POSTGRES_URL) runCommand(process.env.TEST_POSTGRES_URL);
else await runWithOwnServer();
