import { sumOf } from '../../../domain/collections.ts';

/** Joins texts or bytes in memory that crosses between threads without a copy. */
export function inSharedMemory(parts: readonly (string | Uint8Array)[]): Uint8Array {
  const length = sumOf(parts, (part) => Buffer.byteLength(part));
  const joined = Buffer.from(new SharedArrayBuffer(length));
  let at = 0;
  for (const part of parts) {
    if (typeof part === 'string') joined.write(part, at);
    else joined.set(part, at);
    at += Buffer.byteLength(part);
  }
  return joined;
}
