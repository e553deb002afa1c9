// Does whatever a fresh clone lacks, and nothing twice. Arguments: "build", "browser",
// or "prepare", which npm runs after its own install and which builds only if that brought the tools.
// It runs before anything is installed, so it imports only from Node itself.
import { spawnSync } from 'node:child_process';
import { createHash } from 'node:crypto';
import { existsSync, readdirSync, readFileSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { findBrowser } from './browser.js';

const BUILD_INPUTS = [
  'src',
  'public',
  'index.html',
  'vite.config.ts',
  'vite.time-logger.config.ts',
  'package.json',
  'package-lock.json',
];

/** All output goes to standard error, because scripts read the name that `npm pack` prints. */
function succeeds(command) {
  return spawnSync(command, { shell: true, stdio: ['inherit', 2, 2] }).status === 0;
}

function run(command) {
  if (succeeds(command)) return;
  console.error(`Set-up stopped because this failed: ${command}`);
  process.exit(1);
}

function filesUnder(path) {
  if (!statSync(path).isDirectory()) return path.endsWith('.test.ts') ? [] : [path];
  return readdirSync(path)
    .sort()
    .flatMap((name) => filesUnder(join(path, name)));
}

/** Runs `work` unless the stamp file says that it was done for these very inputs. */
function once(stampFile, inputs, work) {
  const hash = createHash('sha256').update(process.versions.modules);
  for (const file of inputs.flatMap(filesUnder)) hash.update(file).update(readFileSync(file));
  const digest = hash.digest('hex');
  if (existsSync(stampFile) && readFileSync(stampFile, 'utf8') === digest) return;
  work();
  writeFileSync(stampFile, digest);
}

function install() {
  console.error('Installing dependencies. If SQLite has to be compiled, this takes a few minutes.');
  run('npm ci --include=dev --no-audit --no-fund --loglevel=error');
}

function build() {
  console.error('Building Packhouse.');
  rmSync('dist', { recursive: true, force: true });
  run('npx tsc -p tsconfig.server.json --noCheck');
  run('npx vite build --logLevel error');
  run('npx vite build --logLevel error --config vite.time-logger.config.ts');
}

async function provideBrowser() {
  if (await findBrowser()) return;
  console.log('Installing Chromium for the browser tests.');
  const canUseApt = process.getuid?.() === 0 && existsSync('/etc/debian_version');
  if (canUseApt && succeeds('apt-get update -qq && apt-get install -y -qq chromium')) return;
  run('npx playwright install chromium');
}

const [major, minor] = process.versions.node.split('.').map(Number);
if (major < 20 || (major === 20 && minor < 19)) {
  console.error(`Packhouse needs Node.js 20.19 or later. This is ${process.versions.node}.`);
  process.exit(1);
}

const preparing = process.argv.includes('prepare');
if (!preparing) once('node_modules/.packhouse-installed', ['package-lock.json'], install);
if (preparing ? existsSync('node_modules/vite') : process.argv.includes('build'))
  once('dist/.built', BUILD_INPUTS, build);
if (process.argv.includes('browser')) await provideBrowser();
