import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { fileURLToPath } from 'node:url';
import { eventually } from './eventually.ts';
import { PASSWORD } from './server.ts';

const BIN = fileURLToPath(new URL('../../bin/packhouse.js', import.meta.url));

export function launch(place, args, env = {}) {
  const child = spawn(process.execPath, [BIN, ...args, '--data', place.dataDir], {
    env: {
      ...process.env,
      DATABASE_URL: place.databaseUrl ?? '',
      PACKHOUSE_PASSWORD: PASSWORD,
      PACKHOUSE_KEEP_BACKUPS: '0',
      ...env,
    },
    stdio: ['ignore', 'pipe', 'pipe'],
  });
  const output = { stdout: '', stderr: '' };
  for (const stream of ['stdout', 'stderr'])
    child[stream].setEncoding('utf8').on('data', (text) => (output[stream] += text));
  return { child, output, closed: once(child, 'close') };
}

/** Runs the built `packhouse` command to its end. */
export async function packhouse(place, args, env?) {
  const { output, closed } = launch(place, args, env);
  const [status] = await closed;
  return { status, ...output };
}

export const OWNER = { username: 'robin', password: PASSWORD };

export function createAccountByCli(place, name = 'Robin Goods', username = OWNER.username) {
  return packhouse(place, [
    'account',
    'create',
    '--name',
    name,
    '--username',
    username,
    '--email',
    `${username}@example.com`,
  ]);
}

/** Starts the built server as a process of its own. */
export async function serveByCli(place, args = []) {
  const { child, output, closed } = launch(place, ['serve', '--port', '0', ...args]);
  const [url] = await eventually(() => {
    if (child.exitCode !== null) throw new Error(output.stderr);
    return /http:\S+/.exec(output.stdout);
  });
  return {
    url,
    pid: child.pid,
    output,
    async stop(signal = 'SIGTERM') {
      child.kill(signal);
      return (await closed)[0];
    },
  };
}
