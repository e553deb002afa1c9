import { defineConfig } from 'vitest/config';

// The limits are generous because they only catch hangs. Speed is measured by `npm run bench`.
const withServers = {
  // Each test starts its own server, so files can share the modules that a worker has loaded.
  isolate: false,
  testTimeout: 120_000,
  hookTimeout: 120_000,
  expect: { poll: { timeout: 30_000, interval: 20 } },
};

/** The external tests run these too, and check every exchange against the vendor's description. */
const VENDOR_CONNECTORS = 'tests/api/connectors/!(oblivia).test.ts';

const SQLITE_ONLY = [
  // Certificates are not in the database.
  'tests/api/https.test.ts',
  // Connectors do not touch the database. The shared parts that do are used by all-channels.test.ts and these.
  'tests/api/connectors/!(oblivia|stamps).test.ts',
  // The import commands run the same queries as the import routes.
  'tests/api/import-command.test.ts',
];

function skippedApiTests(): string[] {
  if (process.env.TEST_POSTGRES_URL) return SQLITE_ONLY;
  return process.env.EXTERNAL_TESTS_FOLLOW ? [VENDOR_CONNECTORS] : [];
}

export default defineConfig({
  test: {
    maxWorkers: 2,
    projects: [
      { test: { name: 'unit', include: ['src/**/*.test.ts'], testTimeout: 60_000 } },
      {
        test: {
          name: 'api',
          include: ['tests/api/**/*.test.ts'],
          exclude: skippedApiTests(),
          ...withServers,
        },
      },
      { test: { name: 'soak', include: ['tests/soak/*.test.ts'], ...withServers } },
      { test: { name: 'install', include: ['tests/install/*.test.ts'], testTimeout: 1_800_000 } },
      {
        test: {
          name: 'external',
          include: ['tests/external/**/*.test.ts', VENDOR_CONNECTORS],
          provide: { checksContracts: true },
          ...withServers,
        },
      },
    ],
  },
});
