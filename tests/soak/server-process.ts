import { fork } from 'node:child_process';
import { once } from 'node:events';
import { closeSync, copyFileSync, mkdtempSync, openSync, readFileSync, rmSync } from 'node:fs';
import { createServer } from 'node:net';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import Sqlite from 'better-sqlite3';

const DATABASE = 'packhouse.sqlite';

/** Below the ports that the system hands out, so that nothing takes it while the server is down. */
async function freePort() {
  for (let step = 0; step < 50; step++) {
    // Two soaks at once begin apart, since a port is also free while its server is down.
    const port = 8300 + ((process.pid + step) % 50);
    const probe = createServer().listen(port, '127.0.0.1');
    const isFree = await once(probe, 'listening').then(Boolean, () => false);
    if (isFree) return once(probe.close(), 'close').then(() => port);
  }
  throw new Error('The soak needs a free port from 8300 to 8349.');
}

/** The built server as a process of its own. Its log is on the same disk as its data. */
export class ServerProcess {
  standIns = [];
  kills = 0;
  #options;
  #child;
  #exited;
  #onSpawn;

  static async on(disk, beganMs) {
    const server = new ServerProcess();
    server.#options = { dataDir: disk.path, port: await freePort(), beganMs };
    server.#onSpawn = (pid) => disk.watch(pid);
    return server;
  }

  get url() {
    return `http://127.0.0.1:${this.#options.port}`;
  }

  get isRunning() {
    return this.#child?.exitCode === null && this.#child.signalCode === null;
  }

  get log() {
    return readFileSync(this.#file('server.log'), 'utf8');
  }

  #file(name) {
    return join(this.#options.dataDir, name);
  }

  spawn() {
    const log = openSync(this.#file('server.log'), 'a');
    const options = JSON.stringify({ ...this.#options, standIns: this.standIns });
    this.#child = fork(new URL('serve.js', import.meta.url), [options], {
      execArgv: [],
      stdio: ['ignore', log, log, 'ipc'],
    });
    closeSync(log);
    this.#exited = once(this.#child, 'exit');
    this.#onSpawn(this.#child.pid);
  }

  async start() {
    this.spawn();
    await Promise.race([once(this.#child, 'message'), this.#exited]);
    this.requireRunning();
  }

  async kill() {
    this.requireRunning();
    await this.stop();
    this.kills += 1;
  }

  async stop() {
    this.#child?.kill('SIGKILL');
    await this.#exited;
  }

  requireRunning() {
    if (!this.isRunning) throw new Error(`The server ended by itself.\n${this.log.slice(-3000)}`);
  }

  /** Reads a copy of what a dead server left, so that recovering the files stays the next one's work. */
  readRemains(query) {
    const folder = mkdtempSync(join(tmpdir(), 'packhouse-remains-'));
    try {
      for (const name of [DATABASE, `${DATABASE}-wal`])
        copyFileSync(this.#file(name), join(folder, name));
      return using(join(folder, DATABASE), query);
    } finally {
      rmSync(folder, { recursive: true });
    }
  }

  /** Opens the database beside the running server, as the commands do. */
  withDatabase(work) {
    return using(this.#file(DATABASE), work);
  }
}

function using(file, work) {
  const database = new Sqlite(file, { timeout: 30_000 });
  try {
    return work(database);
  } finally {
    database.close();
  }
}
