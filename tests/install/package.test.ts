import { execFile, spawn } from 'node:child_process';
import { once } from 'node:events';
import { existsSync, mkdirSync, mkdtempSync, readdirSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { delimiter, join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { promisify } from 'node:util';
import { afterAll, expect, onTestFinished, test } from 'vitest';
import { Client } from '../support/client.ts';
import { eventually } from '../support/eventually.ts';
import { Seller } from '../support/seller.ts';
import { callOverTls } from '../support/tls.ts';

// Installs the last commit as a user would, with the Node and npm on the PATH and today's registry.

const OWNER = { username: 'robin', password: 'correct horse battery' };
const scratch = mkdtempSync(join(tmpdir(), 'packhouse-install-'));
afterAll(() => rmSync(scratch, { recursive: true, force: true }), 300_000);

/** Without what `npm run` and the tests add, so that nothing can be borrowed from the checkout. */
const env = {
  ...Object.fromEntries(
    Object.entries(process.env).filter(
      ([name]) =>
        !/^(npm_(?!config_(nodedir|registry))|NODE_(ENV|PATH)|PACKHOUSE_|DATABASE_URL)/.test(name),
    ),
  ),
  PATH: process.env.PATH.split(delimiter)
    .filter((folder) => !folder.includes('node_modules'))
    .join(delimiter),
  PACKHOUSE_PASSWORD: OWNER.password,
};

async function run(cwd, command, ...args) {
  return (await promisify(execFile)(command, args, { cwd, env })).stdout;
}

function newFolder(name) {
  mkdirSync(join(scratch, name));
  return join(scratch, name);
}

test('the package that npm pack makes from a fresh clone installs globally, and works', async () => {
  const [clone, prefix] = [newFolder('clone'), newFolder('prefix')];
  await run(scratch, 'git', 'clone', '--quiet', process.cwd(), clone);
  const packed = await run(clone, 'npm', 'pack', '--silent', '--pack-destination', scratch);
  expect(packed).toMatch(/^packhouse-[\d.]+\.tgz\n$/);
  rmSync(clone, { recursive: true });

  // With --engine-strict, a dependency that has dropped this version of Node fails the install.
  const flags = [
    '--global',
    '--prefix',
    prefix,
    '--engine-strict',
    '--allow-scripts=better-sqlite3',
  ];
  await run(scratch, 'npm', 'install', ...flags, `./${packed.trim()}`);

  expect(readdirSync(join(prefix, 'lib/node_modules/packhouse')).sort()).toEqual(
    'LICENSE README.md bin deploy dist docs node_modules package.json'.split(' '),
  );
  await runsAShop(join(prefix, 'bin/packhouse'), newFolder('packed-shop'));
});

test('npm install from a git URL builds the package, and it works', async () => {
  const project = newFolder('project');
  writeFileSync(join(project, 'package.json'), '{}');
  const commit = (await run(process.cwd(), 'git', 'rev-parse', 'HEAD')).trim();
  await run(project, 'npm', 'install', `git+${pathToFileURL(process.cwd())}#${commit}`);

  expect(existsSync(join(project, 'node_modules/vite'))).toBe(false);
  await runsAShop(join(project, 'node_modules/.bin/packhouse'), newFolder('git-shop'));
});

async function runsAShop(command, folder) {
  const packhouse = (line) => run(folder, command, ...line.split(' '));
  await packhouse('account create --name Goods --username robin --email robin@example.com');
  const server = await serve(command, folder);

  await servesItsFiles(server.url, '/', '/service-worker.js');
  await servesItsFiles(server.url, '/time-logger', '/time-logger/time-logger-worker.js');
  const authority = await (await fetch(`${server.url}/api/lan/packhouse.crt`)).arrayBuffer();
  expect(await callOverTls(server.url, '/api/health', { authority })).toMatchObject({
    status: 200,
  });

  // Text of over 64 KB is read in a thread.
  const seller = await new Seller(server.url).logIn(OWNER);
  const rows = Array.from({ length: 3000 }, (_, n) => `P${n},A product with a long title ${n},3`);
  const task = await seller.importFile(['SKU,Title,Quantity', ...rows].join('\n'));
  expect(task).toMatchObject({ status: 'done', counts: { created: 3000 } });

  const visitor = new Client(server.url);
  await visitor.get('/api/csrf-refresh');
  expect((await visitor.post('/api/demo', {})).account.demo).toBe(true);
  expect((await visitor.get('/api/products')).products.data.length).toBeGreaterThan(0);

  await packhouse('backup copy.sqlite');
  expect(await packhouse('verify copy.sqlite')).toContain('The database is sound');
  expect(await server.stop()).toEqual({ status: 0, errors: [] });
}

async function serve(command, cwd) {
  const flags = '--port 0 --host 127.0.0.1 --lan --demo'.split(' ');
  const child = spawn(command, ['serve', ...flags], { cwd, env });
  const closed = once(child, 'close');
  onTestFinished(() => void child.kill('SIGKILL'));
  let output = '';
  for (const stream of [child.stdout, child.stderr]) stream.on('data', (text) => (output += text));
  const [, url] = await eventually(() => {
    if (child.exitCode !== null) throw new Error(output);
    return /running at (\S+)\n/.exec(output);
  });
  return {
    url,
    async stop() {
      child.kill();
      const [status] = await closed;
      return { status, errors: output.split('\n').filter((line) => /"level":[56]0/.test(line)) };
    },
  };
}

async function servesItsFiles(url, page, serviceWorker) {
  const html = await (await fetch(url + page)).text();
  const files = [...html.matchAll(/(?:src|href)="(\/[^"]+)"/g)].map(([, path]) => path);
  expect(files).toContainEqual(expect.stringMatching(/\.js$/));
  for (const path of [...files, serviceWorker])
    expect((await fetch(url + path)).status, path).toBe(200);
}
