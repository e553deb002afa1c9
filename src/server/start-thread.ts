import { Worker, type WorkerOptions } from 'node:worker_threads';

/** Starts the file `thread` that lies beside the module at `moduleUrl`. */
export function startThread(moduleUrl: string, options: WorkerOptions): Worker {
  if (!moduleUrl.endsWith('.ts')) return new Worker(new URL('./thread.js', moduleUrl), options);

  // Running from source, as in development and tests: a thread does not inherit the TypeScript loader.
  const entry = JSON.stringify(new URL('./thread.ts', moduleUrl).href);
  const bootstrap = `import('tsx/esm/api').then(({ register }) => (register(), import(${entry})))`;
  return new Worker(bootstrap, { ...options, eval: true, execArgv: [] });
}
