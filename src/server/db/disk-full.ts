/**
 * SQLite says FULL only when a write finds no space. A quota, a limit on a file's size, and no
 * space for the index of its write-ahead log each arrive as an I/O error. The last is PostgreSQL's.
 */
const CODES = ['ENOSPC', 'SQLITE_FULL', 'SQLITE_IOERR_WRITE', 'SQLITE_IOERR_SHMSIZE', '53100'];

export function isDiskFull(error: unknown): boolean {
  return error instanceof Error && 'code' in error && CODES.includes(String(error.code));
}

/** Makes a write that reading should not depend on, and says whether there was room for it. */
export async function ifRoom(write: Promise<unknown>): Promise<boolean> {
  try {
    await write;
    return true;
  } catch (error) {
    if (isDiskFull(error)) return false;
    throw error;
  }
}
