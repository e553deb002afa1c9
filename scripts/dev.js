// The server from source, restarting on change, behind Vite with hot reload.
import { spawn } from 'node:child_process';
import { fileURLToPath } from 'node:url';
import { createServer } from 'vite';

const tsx = fileURLToPath(import.meta.resolve('tsx/cli'));
const serve = ['src/server/cli/main.ts', 'serve', ...process.argv.slice(2)];
const server = spawn(process.execPath, [tsx, 'watch', '--clear-screen=false', ...serve], {
  stdio: 'inherit',
});

const vite = await createServer({ clearScreen: false });
await vite.listen();
vite.printUrls();

server.on('exit', () => void vite.close());
process.on('exit', () => server.kill());
