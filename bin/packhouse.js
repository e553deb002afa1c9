#!/usr/bin/env node
// An older Node would fail somewhere inside a dependency, in words that name no cause.
const [major, minor] = process.versions.node.split('.').map(Number);
if (major < 20 || (major === 20 && minor < 19)) {
  console.error(`packhouse: Node.js 20.19 or later is needed. This is ${process.versions.node}.`);
  process.exit(1);
}

await import('../dist/server/cli/main.js');
