const CODE = 'DATABASE_UNAVAILABLE';

/** PostgreSQL cannot be reached just now. Whoever asked should ask again, as it is no fault of theirs. */
export class DatabaseUnavailable extends Error {
  readonly code = CODE;

  constructor(cause: unknown) {
    // Where a name has several addresses, the failure of them all has a code and no message.
    const { message, code } = cause as NodeJS.ErrnoException;
    super(`The database cannot be reached: ${message || (code ?? 'no cause was given')}.`);
  }
}

/** Goes by the code, because an error that comes from another thread has lost its class. */
export function isDatabaseUnavailable(error: unknown): boolean {
  return (error as { code?: unknown } | undefined)?.code === CODE;
}
