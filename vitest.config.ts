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

/** A run of all the suites, as in CI, gives each of the longer files to one database alone. */
const LEFT_TO_SQLITE = [
  'tests/api/connectors/*',
  'tests/api/{bad-requests,credentials,data-folder,order-changes,packing,packing-station,time-logs}.test.ts',
  'tests/api/{channels,channel-safety,failing-pushes,remote-properties}.test.ts',
  'tests/api/{sales-overlap,sales-overlap-random,sync-simulation}.test.ts',
];
const LEFT_TO_POSTGRES = [
  'tests/api/{all-channels,every-route,product-import,shipping,sync}.test.ts',
];

function skippedApiTests(): string[] {
  const isAll = process.env.ALL_SUITES_RUN !== undefined;
  if (process.env.TEST_POSTGRES_URL) return [...SQLITE_ONLY, ...(isAll ? LEFT_TO_SQLITE : [])];
  return isAll ? [VENDOR_CONNECTORS, ...LEFT_TO_POSTGRES] : [];
}

export default defineConfig({
  test: {
    maxWorkers: 2,
    projects: [
      {
        test: { name: 'unit', include: ['src/**/*.test.ts'], isolate: false, testTimeout: 60_000 },
      },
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
