import pg from 'pg';
import { messageOf } from '../../domain/refusal.ts';

const TIMEOUT_MS = 10_000;

const NETWORK_FAULTS: Partial<Record<string, string>> = {
  ECONNREFUSED: 'nothing is listening there',
  ENOENT: 'nothing is listening there',
  ENOTFOUND: 'no host has that name',
  EAI_AGAIN: 'its name could not be looked up',
};

/** Tries DATABASE_URL once, so that a fault is told in a line that does not hold the password. */
export async function checkPostgres(url: string): Promise<void> {
  const client = clientFor(url);
  client.on('error', () => undefined);
  try {
    await client.connect();
  } catch (cause) {
    const reason = NETWORK_FAULTS[(cause as NodeJS.ErrnoException).code ?? ''] ?? messageOf(cause);
    throw new Error(
      `Could not connect to PostgreSQL at ${client.host}:${client.port}: ${reason}. Check DATABASE_URL.`,
      { cause },
    );
  } finally {
    await client.end();
  }
}

function clientFor(url: string): pg.Client {
  const malformed =
    'DATABASE_URL must look like postgres://user:password@host/database, with signs such as # and / in the password percent-encoded. Leave it unset for SQLite.';
  if (!/^postgres(ql)?:\/\/[^#]*$/.test(url)) throw new Error(malformed);
  try {
    return new pg.Client({ connectionString: url, connectionTimeoutMillis: TIMEOUT_MS });
  } catch (cause) {
    const { path } = cause as NodeJS.ErrnoException;
    throw new Error(path ? `DATABASE_URL names ${path}, which cannot be read.` : malformed, {
      cause,
    });
  }
}
