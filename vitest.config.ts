import { defineConfig } from 'vitest/config';

// The limits are generous because they only catch hangs. Speed is measured by `npm run bench`.
const withServers = {
  testTimeout: 120_000,
  hookTimeout: 120_000,
  expect: { poll: { timeout: 30_000, interval: 20 } },
};

export default defineConfig({
  test: {
    maxWorkers: 2,
    projects: [
      { test: { name: 'unit', include: ['src/**/*.test.ts'], testTimeout: 60_000 } },
      { test: { name: 'api', include: ['tests/api/**/*.test.ts'], ...withServers } },
      { test: { name: 'external', include: ['tests/external/**/*.test.ts'], ...withServers } },
    ],
  },
});
