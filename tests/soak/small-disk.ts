import { execFileSync, spawnSync } from 'node:child_process';
import { appendFileSync, mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';

const MOUNT = ['-t', 'tmpfs', '-o', 'size=128m', 'tmpfs'];
/** Room for the index of the write-ahead log, and little else. */
const FILE_LIMIT_BYTES = 128 * 1024;

/** A folder that can be made to run out of space. `watch` is told of each process that uses it. */
export function smallDisk() {
  const path = mkdtempSync(join(tmpdir(), 'packhouse-soak-'));
  const isMounted =
    process.env.SOAK_DISK !== 'limit' && spawnSync('mount', [...MOUNT, path]).status === 0;
  return {
    path,
    ...(isMounted ? mounted(path) : limited()),
    remove() {
      if (isMounted) execFileSync('umount', [path]);
      rmSync(path, { recursive: true });
    },
  };
}

function mounted(path) {
  const filler = join(path, 'filler');
  return {
    kind: 'a full tmpfs',
    watch: () => undefined,
    fill() {
      const megabyte = Buffer.alloc(1024 * 1024);
      try {
        for (let count = 0; count <= 128; count++) appendFileSync(filler, megabyte);
      } catch (error) {
        if (error.code !== 'ENOSPC') throw error;
      }
    },
    free: () => rmSync(filler),
  };
}

/** Mounting needs root. Anyone on Linux may limit the size of their own process's files. */
function limited() {
  if (spawnSync('prlimit', ['--version']).status !== 0)
    throw new Error('The soak needs Linux: the right to mount a tmpfs, or else prlimit.');

  let [pid, limit] = [undefined, 'unlimited'];
  const apply = () => execFileSync('prlimit', [`--pid=${pid}`, `--fsize=${limit}:`]);
  return {
    kind: 'a limit on file size',
    watch: (next) => ((pid = next), apply()),
    fill: () => ((limit = FILE_LIMIT_BYTES), apply()),
    free: () => ((limit = 'unlimited'), apply()),
  };
}
