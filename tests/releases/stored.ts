import { mkdirSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { brotliCompressSync, brotliDecompressSync, constants } from 'node:zlib';

const FOLDER = import.meta.dirname;

/** It opens nothing but the invented shop's simulated credentials. */
export const SECRET_KEY = 'the key of a shop that exists only in tests';

export function releases() {
  return readdirSync(FOLDER, { withFileTypes: true })
    .filter((entry) => entry.isDirectory())
    .map(({ name }) => name);
}

export function readStored(release, name) {
  const bytes = brotliDecompressSync(readFileSync(join(FOLDER, release, `${name}.br`)));
  return name.endsWith('.json') ? JSON.parse(bytes) : bytes;
}

/** Never over an existing file: what a release stored does not change. */
export function store(release, name, content) {
  const bytes = name.endsWith('.json') ? JSON.stringify(content) : content;
  const params = { [constants.BROTLI_PARAM_LGWIN]: 24 };
  mkdirSync(join(FOLDER, release), { recursive: true });
  writeFileSync(join(FOLDER, release, `${name}.br`), brotliCompressSync(bytes, { params }), {
    flag: 'wx',
  });
}
