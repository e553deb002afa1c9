import { randomUUID } from 'node:crypto';
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import pg from 'pg';

export const POSTGRES_URL = process.env.TEST_POSTGRES_URL;

async function administer(statement) {
  const client = new pg.Client(POSTGRES_URL);
  await client.connect();
  await client.query(statement).finally(() => client.end());
}

/** An empty data folder and, when the tests run on PostgreSQL, an empty database. */
export async function emptyPlace() {
  const dataDir = mkdtempSync(join(tmpdir(), 'packhouse-test-'));
  const name = `packhouse_${randomUUID().replaceAll('-', '')}`;
  if (POSTGRES_URL) await administer(`create database ${name}`);

  return {
    dataDir,
    databaseUrl: POSTGRES_URL && Object.assign(new URL(POSTGRES_URL), { pathname: name }).href,
    async remove() {
      rmSync(dataDir, { recursive: true, force: true });
      if (POSTGRES_URL) await administer(`drop database ${name} with (force)`);
    },
  };
}
