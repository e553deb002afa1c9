import { accessSync, constants, existsSync, mkdirSync, realpathSync, statSync } from 'node:fs';
import { basename, dirname, join, resolve, sep } from 'node:path';

/** What a data folder holds, apart from its backups. */
const OWN_FILES = /^(packhouse\.sqlite(-wal|-shm)?|secret\.key|lan-authority\.pem|server\.lock)$/i;

/** Makes the file's folder, and says why a backup may not be written to that file. */
export function prepareTarget(file: string, dataDir: string, mayReplace: boolean): void {
  if (file.endsWith(sep) || (existsSync(file) && statSync(file).isDirectory()))
    throw new Error(`${file} is a folder. Name a file, such as ${join(file, 'shop.sqlite')}.`);

  const folder = dirname(resolve(file));
  try {
    mkdirSync(folder, { recursive: true, mode: 0o700 });
    accessSync(folder, constants.W_OK);
  } catch (cause) {
    throw new Error(`The folder ${folder} cannot be written to.`, { cause });
  }

  if (OWN_FILES.test(basename(file)) && realpathSync(folder) === realpathSync(dataDir))
    throw new Error(`${file} is one of the server's own files. Choose another name.`);
  if (existsSync(file) && !mayReplace)
    throw new Error(`${file} exists. Add --force to replace it.`);
}
