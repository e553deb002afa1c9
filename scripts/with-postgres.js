// Runs a command with TEST_POSTGRES_URL set. Unless it is set already, a throwaway PostgreSQL is
// started for the command and stopped afterwards.
import { spawnSync } from 'node:child_process';
import { findPostgres, throwawayPostgres } from './postgres.js';

function runCommand(url) {
  const env = { ...process.env, TEST_POSTGRES_URL: url };
  process.exitCode =
    spawnSync(process.argv[2], process.argv.slice(3), { env, stdio: 'inherit' }).status ?? 1;
}

async function runWithOwnServer() {
  const postgres = await throwawayPostgres('synchronous_commit=off');
  // Ctrl+C ends the command; this process stays to stop the server.
  process.on('SIGINT', () => undefined);
  try {
    runCommand(postgres.url);
  } finally {
    await postgres.remove();
  }
}

if (process.env.TEST_POSTGRES_URL) runCommand(process.env.TEST_POSTGRES_URL);
else if (findPostgres()) await runWithOwnServer();
else {
  console.error(
    'PostgreSQL was not found. Install it, or set TEST_POSTGRES_URL to a server where tests may create databases.',
  );
  process.exitCode = 1;
}
