import { existsSync } from 'node:fs';
import { resolve } from 'node:path';

/** Other people's exports and API descriptions, which are kept outside the repository. */
export function referenceFile(path) {
  const file = resolve(process.env.PACKHOUSE_REFERENCE ?? '../shared', path);
  if (existsSync(file)) return file;
  throw new Error(
    `${file} is missing. Point PACKHOUSE_REFERENCE at the folder of reference material.`,
  );
}
